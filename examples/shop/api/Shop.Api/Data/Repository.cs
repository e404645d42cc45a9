namespace Shop.Api.Data;

public interface IRepository<T> where T : class
{
    Task<T?> GetById(int id);
}

// Procedures are named after the entity: dbo.Order_ReadById, dbo.Product_ReadById.
public abstract class Repository<T> : IRepository<T> where T : class
{
    protected Repository(Database database)
    {
        Db = database;
    }

    protected Database Db { get; }

    public async Task<T?> GetById(int id)
    {
        var rows = await Db.Query<T>(Procedure("ReadById"), new { Id = id });
        return rows.SingleOrDefault();
    }

    protected string Procedure(string action) => $"[dbo].[{typeof(T).Name}_{action}]";
}
