using Shop.Api.Data;
using Shop.Contracts;

namespace Shop.Api.Services;

public interface IOrderService
{
    Task<Order?> Find(int id);
    Task<IEnumerable<Order>> History(int customerId);
    Task<int?> Place(NewOrder order);
    Task Cancel(int id);
}

public class OrderService(IOrderRepository orders, IProductRepository products) : IOrderService
{
    public Task<Order?> Find(int id) => orders.GetById(id);

    public Task<IEnumerable<Order>> History(int customerId) => orders.GetByCustomer(customerId);

    public async Task<int?> Place(NewOrder order)
    {
        var product = await products.GetById(order.ProductId);
        if (product is null || product.Stock < order.Quantity)
        {
            return null;
        }

        return await orders.Create(order);
    }

    public Task Cancel(int id) => orders.Cancel(id);
}
