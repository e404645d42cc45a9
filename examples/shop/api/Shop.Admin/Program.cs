using Microsoft.AspNetCore.Components.WebAssembly.Hosting;
using Shop.Admin;

var builder = WebAssemblyHostBuilder.CreateDefault(args);

builder.RootComponents.Add<App>("#app");
builder.Services.AddScoped(_ => new HttpClient { BaseAddress = new Uri(builder.HostEnvironment.BaseAddress) });
builder.Services.AddScoped<StockClient>();

await builder.Build().RunAsync();
