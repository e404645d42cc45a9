using Microsoft.AspNetCore.Mvc;
using Shop.Api.Services;
using Shop.Contracts;

namespace Shop.Api.Controllers;

[ApiController]
[Route("api/orders")]
public class OrdersController(IOrderService orders) : ControllerBase
{
    [HttpGet]
    public Task<IEnumerable<Order>> List(int customerId) => orders.History(customerId);

    [HttpGet("{id:int}")]
    public async Task<ActionResult<Order>> Get(int id)
    {
        var order = await orders.Find(id);
        return order is null ? NotFound() : order;
    }

    [HttpPost]
    public async Task<ActionResult<int>> Place(NewOrder order)
    {
        var id = await orders.Place(order);
        return id is null ? Conflict("Not enough stock.") : id.Value;
    }

    [HttpDelete("{id:int}")]
    public async Task<IActionResult> Cancel(int id)
    {
        await orders.Cancel(id);
        return NoContent();
    }
}
