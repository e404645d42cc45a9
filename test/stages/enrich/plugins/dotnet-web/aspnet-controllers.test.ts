import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { edgesOf } from "../../../../support/graph-text.ts";
import { WEB_PROJECT } from "../../../../support/servers.ts";

it("composes attribute routes", async () => {
  const graph = await graphOf({
    "api/api.csproj": WEB_PROJECT,
    "api/Controllers.cs": `
      [Route("api/[controller]")]
      public abstract class ApiBase : ControllerBase { [HttpGet("count")] public int Count() => 0; }
      public class PetsController : ApiBase {
        const string One = "{id:int}";
        [HttpGet] public void All() {}
        [HttpPut(One)] [HttpPost(One)] public void Save(int id) {}
        [HttpPost] [Route("[action]")] public void ImportAsync() {}
        [HttpGet("~/health")] public void Health() {}
        [NonAction] public void Helper() {}
        [HttpGet("hidden")] private void Hidden() {}
      }
      public class Decoy { [HttpGet("decoy")] public void Get() {} }`,
  });
  expect(edgesOf(graph, "handled_by")).toEqual([
    "GET /api/Pets -handled_by-> PetsController.All",
    "GET /api/Pets/count -handled_by-> ApiBase.Count",
    "GET /health -handled_by-> PetsController.Health",
    "POST /api/Pets/Import -handled_by-> PetsController.ImportAsync",
    "POST /api/Pets/{id} -handled_by-> PetsController.Save",
    "PUT /api/Pets/{id} -handled_by-> PetsController.Save",
  ]);
});

it("reads overrides, verb lists, areas, versions and a project's own attributes", async () => {
  const graph = await graphOf({
    "api/api.csproj": WEB_PROJECT,
    "api/Controllers.cs": `
      public class ShopRouteAttribute : RouteAttribute { public ShopRouteAttribute(string tail) : base("shop/" + tail) {} }
      public class PurgeAttribute : HttpMethodAttribute { public PurgeAttribute(string path) : base(new[] { "PURGE" }, path) {} }
      public class ListAttribute : HttpGetAttribute { public ListAttribute() : base("list") {} }
      public class OwnAttribute : Attribute, IRouteTemplateProvider {
        public OwnAttribute(string name) { Template = $"own/{name}"; }
        public string Template { get; }
      }
      public abstract class Crud : Controller {
        [HttpDelete("{id}")] public virtual void Remove(int id) {}
        public override void OnActionExecuting(ActionExecutingContext context) {}
        public T Read<T>() => default;
      }
      [Area("Back"), ShopRoute("[area]")]
      public class PetsController : Crud {
        public override void Remove(int id) {}
        [List] public void All() {}
        [Purge("cache")] public void Clear() {}
        [AcceptVerbs("PUT", "PATCH", Route = "edit")] public void Edit() {}
      }
      [Own("vets")] public class VetsController { [HttpGet] public void All() {} }
      [ApiVersion("1.0"), ApiVersion("2.0"), Route("v{version:apiVersion}/toys")]
      public class ToysController {
        [HttpGet, MapToApiVersion("1.0")] public void Old() {}
        [HttpGet, MapToApiVersion("2.0")] public void New() {}
      }`,
  });
  expect(edgesOf(graph, "handled_by")).toEqual([
    "DELETE /shop/Back/{id} -handled_by-> PetsController.Remove",
    "GET /own/vets -handled_by-> VetsController.All",
    "GET /shop/Back/list -handled_by-> PetsController.All",
    "GET /v1/toys -handled_by-> ToysController.Old",
    "GET /v2/toys -handled_by-> ToysController.New",
    "PATCH /shop/Back/edit -handled_by-> PetsController.Edit",
    "PURGE /shop/Back/cache -handled_by-> PetsController.Clear",
    "PUT /shop/Back/edit -handled_by-> PetsController.Edit",
  ]);
});

it("applies each program's route table to its own controllers", async () => {
  const graph = await graphOf({
    "site/site.csproj": WEB_PROJECT,
    "site/Program.cs": `
      app.MapAreaControllerRoute("back", "Back", "office/{controller}/{action}");
      app.MapDefaultControllerRoute();
      public class HomeController : Controller { public void Index() {} [HttpPost] public void Save() {} }
      [Area("Back")] public class UsersController : Controller { [HttpGet] public void List() {} }`,
    "old/old.csproj": WEB_PROJECT,
    "old/Api.cs": `
      class Config { void Register(HttpConfiguration config) =>
        config.Routes.MapHttpRoute(name: "Api", routeTemplate: "api/{controller}/{id}", defaults: new { id = RouteParameter.Optional }); }
      public class PetsController : ApiController { public void GetAll() {} public void Get(int id) {} public void Add(Pet pet) {} }
      [RoutePrefix("vets")] public class VetsController : ApiController { [Route("{id}")] public void DeleteOne(int id) {} }`,
  });
  expect(edgesOf(graph, "handled_by")).toEqual([
    "ANY / -handled_by-> HomeController.Index",
    "ANY /Home -handled_by-> HomeController.Index",
    "ANY /Home/Index/{id?} -handled_by-> HomeController.Index",
    "DELETE /vets/{id} -handled_by-> VetsController.DeleteOne",
    "GET /api/Pets -handled_by-> PetsController.GetAll",
    "GET /api/Pets/{id} -handled_by-> PetsController.Get",
    "GET /office/Users/List -handled_by-> UsersController.List",
    "POST /Home/Save/{id?} -handled_by-> HomeController.Save",
    "POST /api/Pets -handled_by-> PetsController.Add",
  ]);
});
