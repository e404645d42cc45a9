import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { edgesOf, gapsOf, namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { databaseWith, WEB_PROJECT } from "../../../../support/servers.ts";

it("follows groups through locals, parameters and extension methods", async () => {
  const graph = await graphOf({
    ...databaseWith("Pet_Read", "Pet_Delete"),
    "api/api.csproj": WEB_PROJECT,
    "api/Program.cs": `
      var app = WebApplication.Create();
      var api = app.MapGroup("/api").RequireAuthorization();
      api.MapGroup("pets").MapPets();
      app.MapGroup("v{version:apiVersion}").HasApiVersion(2, 0).MapMethods("ping", new[] { "HEAD", HttpMethods.Get }, () => 1);
      app.Map("/branch", branch => branch.UseStaticFiles());
      app.MapGet(Console.ReadLine(), () => 1);`,
    "api/Pets.cs": `
      public static class Pets {
        public static void MapPets(this RouteGroupBuilder group) {
          group.MapGet("/{id:int}", Read);
          group.MapDelete("/{id}", (SqlConnection db) => db.Execute("Pet_Delete"));
        }
        static void Read(SqlConnection db) => db.Query("Pet_Read");
      }`,
  });
  expect(namesOf(graph, "route")).toEqual([
    "DELETE /api/pets/{id}",
    "GET /api/pets/{id}",
    "GET /v2/ping",
    "HEAD /v2/ping",
  ]);
  expect(reachedFrom(graph, "GET /api/pets/{id}")).toEqual(["dbo.Pet_Read"]);
  expect(reachedFrom(graph, "DELETE /api/pets/{id}")).toEqual(["dbo.Pet_Delete"]);
  expect(reachedFrom(graph, "Pets.MapPets")).toEqual([]);
  expect(gapsOf(graph)).toEqual(["Program.cs: MapGet: route_not_fixed"]);
});

it("finds the endpoints of classes that are scanned for", async () => {
  const graph = await graphOf({
    "api/api.csproj": WEB_PROJECT,
    "api/Endpoints.cs": `
      public abstract class Area { public abstract void Map(WebApplication app); }
      public static class Mapping {
        public static RouteGroupBuilder Under(this WebApplication app, Area area) => app.MapGroup($"/api/{area.GetType().Name}").WithTags("x");
        public static IEndpointRouteBuilder Reads(this IEndpointRouteBuilder builder, Delegate handler, string pattern = "") {
          builder.MapGet(pattern, handler);
          return builder;
        }
      }
      public class Pets : Area {
        public override void Map(WebApplication app) => app.Under(this).Reads(All).Reads(One, "{id}");
        public void All() {}
        public void One(int id) {}
      }
      public class Vets : CarterModule {
        public Vets() : base("/vets") {}
        public override void AddRoutes(IEndpointRouteBuilder app) => app.MapPost("/", Add);
        void Add() {}
      }
      public class AddToy : Endpoint<Toy> {
        public override void Configure() { Post("/toys"); }
        public override Task HandleAsync(Toy toy) => null;
      }
      public class Decoy { public void Configure() { Post("/decoy"); } }`,
  });
  expect(edgesOf(graph, "handled_by")).toEqual([
    "GET /api/Pets -handled_by-> Pets.All",
    "GET /api/Pets/{id} -handled_by-> Pets.One",
    "POST /toys -handled_by-> AddToy.HandleAsync",
    "POST /vets -handled_by-> Vets.Add",
  ]);
});

it("names a group after the class that reflection hands it to, and invents no prefix otherwise", async () => {
  const graph = await graphOf({
    "api/api.csproj": WEB_PROJECT,
    "api/Scan.cs": `
      public interface IArea {}
      static class Scan {
        static void Statics(WebApplication app, Assembly assembly) {
          foreach (var type in assembly.GetTypes().Where(it => it.IsAssignableTo(typeof(IArea))))
            type.GetMethod("Add").Invoke(null, new[] { app.MapGroup($"/api/{type.Name}") });
        }
      }`,
    "api/Endpoints.cs": `
      public class Pets : IArea { public static void Add(RouteGroupBuilder group) => group.MapGet("{id}", () => 1); }
      public class Lost { public static void Add(RouteGroupBuilder group) => group.MapGet("lost", () => 1); }`,
  });
  expect(namesOf(graph, "route")).toEqual(["GET /api/Pets/{id}"]);
  expect(gapsOf(graph)).toEqual(["Lost.Add: MapGet: route_not_fixed"]);
});
