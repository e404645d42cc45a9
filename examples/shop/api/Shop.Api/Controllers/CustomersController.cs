using Microsoft.AspNetCore.Mvc;
using Shop.Api.Data;
using Shop.Contracts;

namespace Shop.Api.Controllers;

[ApiController]
[Route("api/customers")]
public class CustomersController(ICustomerRepository customers) : ControllerBase
{
    [HttpGet("{id:int}")]
    public async Task<ActionResult<Customer>> Get(int id)
    {
        var customer = await customers.GetById(id);
        return customer is null ? NotFound() : customer;
    }

    [HttpPut("{id:int}")]
    public async Task<IActionResult> Update(int id, Customer customer)
    {
        await customers.Update(customer with { Id = id });
        return NoContent();
    }
}
