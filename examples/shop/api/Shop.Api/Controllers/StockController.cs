using Microsoft.AspNetCore.Mvc;
using Shop.Api.Services;
using Shop.Contracts;

namespace Shop.Api.Controllers;

[ApiController]
[Route("api/stock")]
public class StockController(ICatalogService catalog) : ControllerBase
{
    [HttpGet("low")]
    public Task<IEnumerable<Product>> ListLow() => catalog.ListLowStock();

    [HttpPost("{productId:int}/deliveries")]
    public Task Receive(int productId, Delivery delivery) => catalog.Restock(productId, delivery.Quantity);
}
