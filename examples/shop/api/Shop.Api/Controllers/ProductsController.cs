using Microsoft.AspNetCore.Mvc;
using Shop.Api.Services;
using Shop.Contracts;

namespace Shop.Api.Controllers;

[ApiController]
[Route("api/products")]
public class ProductsController(ICatalogService catalog) : ControllerBase
{
    [HttpGet]
    public Task<IEnumerable<Product>> List() => catalog.ListInStock();

    [HttpGet("{id:int}")]
    public async Task<ActionResult<Product>> Get(int id)
    {
        var product = await catalog.Find(id);
        return product is null ? NotFound() : product;
    }
}
