using Shop.Contracts;

namespace Shop.Api.Data;

public interface IProductRepository : IRepository<Product>
{
    Task<IEnumerable<Product>> GetAll();
    Task AdjustStock(int id, int change);
}

public class ProductRepository(Database database) : Repository<Product>(database), IProductRepository
{
    public Task<IEnumerable<Product>> GetAll() => Db.Query<Product>(Procedure("ReadAll"));

    public Task AdjustStock(int id, int change) =>
        Db.Execute(Procedure("AdjustStock"), new { Id = id, Change = change });
}
