using System.Net.Http.Json;
using Shop.Contracts;

namespace Shop.Admin;

public class StockClient(HttpClient http)
{
    private const string Stock = "api/stock";

    public async Task<List<Product>> ListLow() => await http.GetFromJsonAsync<List<Product>>($"{Stock}/low") ?? [];

    public async Task Receive(int productId, int quantity)
    {
        var response = await http.PostAsJsonAsync($"{Stock}/{productId}/deliveries", new Delivery(quantity));
        response.EnsureSuccessStatusCode();
    }
}
