using System.Data;
using Dapper;
using Microsoft.Data.SqlClient;

namespace Shop.Api.Data;

public class Database(IConfiguration configuration)
{
    public async Task<IEnumerable<T>> Query<T>(string procedure, object? arguments = null)
    {
        using var connection = Connect();
        return await connection.QueryAsync<T>(procedure, arguments, commandType: CommandType.StoredProcedure);
    }

    public async Task Execute(string procedure, object arguments)
    {
        using var connection = Connect();
        await connection.ExecuteAsync(procedure, arguments, commandType: CommandType.StoredProcedure);
    }

    private SqlConnection Connect() => new SqlConnection(configuration.GetConnectionString("Shop"));
}
