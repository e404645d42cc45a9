using Shop.Contracts;

namespace Shop.Api.Data;

public interface IOrderRepository : IRepository<Order>
{
    Task<IEnumerable<Order>> GetByCustomer(int customerId);
    Task<int> Create(NewOrder order);
    Task Cancel(int id);
}

public class OrderRepository(Database database) : Repository<Order>(database), IOrderRepository
{
    public Task<IEnumerable<Order>> GetByCustomer(int customerId) =>
        Db.Query<Order>(Procedure("ReadByCustomerId"), new { CustomerId = customerId });

    public async Task<int> Create(NewOrder order)
    {
        var ids = await Db.Query<int>(Procedure("Create"), order);
        return ids.Single();
    }

    public Task Cancel(int id) => Db.Execute(Procedure("Cancel"), new { Id = id });
}
