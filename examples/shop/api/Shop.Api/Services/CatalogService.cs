using Shop.Api.Data;
using Shop.Contracts;

namespace Shop.Api.Services;

public interface ICatalogService
{
    Task<Product?> Find(int id);
    Task<IEnumerable<Product>> ListInStock();
    Task<IEnumerable<Product>> ListLowStock();
    Task Restock(int id, int quantity);
}

public class CatalogService(IProductRepository products) : ICatalogService
{
    private const int LowStock = 5;

    public Task<Product?> Find(int id) => products.GetById(id);

    public async Task<IEnumerable<Product>> ListInStock() =>
        (await products.GetAll()).Where(product => product.Stock > 0);

    public async Task<IEnumerable<Product>> ListLowStock() =>
        (await products.GetAll()).Where(product => product.Stock < LowStock);

    public Task Restock(int id, int quantity) => products.AdjustStock(id, quantity);
}
