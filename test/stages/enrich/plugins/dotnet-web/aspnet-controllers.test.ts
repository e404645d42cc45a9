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
