import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { reachedFrom } from "../../../../support/graph-text.ts";
import { WEB_PROJECT } from "../../../../support/servers.ts";

// Each way to serve, and each way to reach the store, has `/pets` and the decoy `/owners`.
const SERVERS = {
  "attribute routes and a registration": `
    services.AddScoped<IStore, Store>();
    public class MainController(IStore store) : ControllerBase {
      [HttpGet("pets")] public void Pets() => store.Pets();
      [HttpGet("owners")] public void Owners() => store.Owners();
    }`,
  "conventional routes and a scan": `
    services.Scan(scan => scan.FromAssemblyOf<Store>().AddClasses(classes => classes.AssignableTo<IStore>()).AsImplementedInterfaces());
    app.MapControllerRoute("default", "{action}", new { controller = "Main" });
    public class MainController(IStore store) : Controller {
      [HttpGet] public void Pets() => store.Pets();
      [HttpGet] public void Owners() => store.Owners();
    }`,
  "minimal APIs and MediatR": `
    app.MapGet("/pets", (IMediator mediator) => mediator.Send(new ListPets()));
    app.MapGet("/owners", (IMediator mediator) => mediator.Send(new ListOwners()));
    public record ListPets : IRequest; public record ListOwners : IRequest;
    public class A(Store store) : IRequestHandler<ListPets> { public void Handle(ListPets m, CancellationToken t) => store.Pets(); }
    public class B(Store store) : IRequestHandler<ListOwners> { public void Handle(ListOwners m, CancellationToken t) => store.Owners(); }`,
};

const CLIENTS = {
  HttpClient: ["HttpClient", 'Api.GetAsync("/pets")'],
  Refit: ["IApi", "Api.Pets()"],
};

const estate = (server, [type, call]) => ({
  "ui/Ui.csproj": '<Project Sdk="Microsoft.NET.Sdk.BlazorWebAssembly" />',
  "ui/Page.razor": `@page "/list"\n@inject ${type} Api\n@code { protected override void OnInitialized() => ${call}; }`,
  "ui/IApi.cs": `using Refit; public interface IApi { [Get("/pets")] Task Pets(); [Get("/owners")] Task Owners(); }`,
  "api/api.csproj": WEB_PROJECT,
  "api/Program.cs": `using MediatR;\n${server}`,
  "api/Store.cs": `
    public interface IStore { void Pets(); void Owners(); }
    public class Store(SqlConnection db) : IStore {
      public void Pets() => db.Query("SELECT 1 FROM Pet");
      public void Owners() => db.Query("SELECT 1 FROM Owner");
    }
    public class Nightly(Store store) : BackgroundService {
      protected override Task ExecuteAsync(CancellationToken token) => store.Owners();
    }`,
  "db/tables.sql": "CREATE TABLE dbo.Pet (Id int)\nGO\nCREATE TABLE dbo.Owner (Id int)",
});

const CASES = Object.keys(SERVERS).flatMap((server) => Object.keys(CLIENTS).map((client) => [client, server]));

it.each(CASES)("goes from a screen to its table through %s, %s", async (client, server) => {
  const graph = await graphOf(estate(SERVERS[server], CLIENTS[client]));
  expect(reachedFrom(graph, "/list").map((name) => name.toLowerCase())).toEqual(["get /pets", "dbo.pet"]);
});

it("goes from a hosted service to its table", async () => {
  const graph = await graphOf(estate("", CLIENTS.HttpClient));
  expect(graph.symbols.filter(({ root }) => root === "job").map(({ name }) => name)).toEqual(["Nightly.ExecuteAsync"]);
  expect(reachedFrom(graph, "Nightly.ExecuteAsync")).toEqual(["dbo.Owner"]);
});
