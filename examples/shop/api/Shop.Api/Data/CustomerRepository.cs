using Shop.Contracts;

namespace Shop.Api.Data;

public interface ICustomerRepository : IRepository<Customer>
{
    Task Update(Customer customer);
}

public class CustomerRepository(Database database) : Repository<Customer>(database), ICustomerRepository
{
    public Task Update(Customer customer) => Db.Execute(Procedure("Update"), customer);
}
