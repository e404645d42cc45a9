import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { gapsOf, namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { databaseWith, WEB_PROJECT } from "../../../../support/servers.ts";

it("runs a Razor page's handlers, partial views and view components", async () => {
  const graph = await graphOf({
    ...databaseWith("Pet_Read", "Pet_Save", "Cart_Read", "Unused", "Leave"),
    "site/site.csproj": WEB_PROJECT,
    "site/Pages/Pets/Index.cshtml": `@page "{id:int}"\n@model PetsModel\n<partial name="_Top" />\n@* <partial name="_Gone" /> *@`,
    "site/Pages/Shared/_Top.cshtml": `<vc:small-cart /><form asp-page="/Leave" method="post"></form>`,
    "site/Pages/Leave.cshtml": `@page "/bye"\n@model LeaveModel`,
    "site/Areas/Back/Pages/Users.cshtml": "@page\n<p></p>",
    "site/Models.cs": `
      public class PetsModel(SqlConnection db) : PageModel {
        public void OnGet() => db.Query("Pet_Read");
        public void OnPostSaveAsync() => db.Execute("Pet_Save");
        public void Other() => db.Execute("Unused");
      }
      public class LeaveModel(SqlConnection db) : PageModel { public void OnPost() => db.Execute("Leave"); public void OnGet() => db.Query("Unused"); }
      public class SmallCartViewComponent(SqlConnection db) : ViewComponent { public void Invoke() => db.Query("Cart_Read"); }`,
  });
  expect(namesOf(graph, "screen")).toEqual(["/Back/Users", "/Pets/{id}", "/bye"]);
  expect(reachedFrom(graph, "/Pets/{id}")).toEqual(["dbo.Cart_Read", "dbo.Leave", "dbo.Pet_Read", "dbo.Pet_Save"]);
  expect(gapsOf(graph)).toEqual([]);
});

it("shows an action with its view, and follows forms but no links", async () => {
  const graph = await graphOf({
    ...databaseWith("Pet_Read", "Pet_Save", "Pet_List"),
    "site/site.csproj": WEB_PROJECT,
    "site/Program.cs": `
      app.MapControllerRoute("default", "{controller}/{action}/{id?}");
      public class PetsController(SqlConnection db) : Controller {
        [HttpGet] public IActionResult Edit() => View(db.Query("Pet_Read"));
        [HttpPost] public IActionResult Edit(int id) { db.Execute("Pet_Save"); return View("List"); }
        public IActionResult List() => View(db.Query("Pet_List"));
        [HttpPost] public void Clear() {}
        [HttpGet] public void Search() {}
        public IActionResult Lost() => View();
      }`,
    "site/Views/_ViewStart.cshtml": `@{ Layout = "_Layout"; }`,
    "site/Views/Shared/_Layout.cshtml": `@using (Html.BeginForm("Search", "Pets", FormMethod.Get)) { }`,
    "site/Views/Pets/Edit.cshtml": `<form method="post"></form><a asp-action="List">All</a>`,
    "site/Views/Pets/List.cshtml": `<form asp-action="Clear"></form><form method="post" action="/elsewhere"></form>`,
  });
  expect(namesOf(graph, "screen")).toEqual(["/Pets/Edit/{id?}", "/Pets/List/{id?}"]);
  expect(reachedFrom(graph, "/Pets/Edit/{id?}")).toEqual([
    "GET /Pets/Search/{id?}",
    "POST /Pets/Edit/{id?}",
    "dbo.Pet_Read",
    "dbo.Pet_Save",
  ]);
  expect(reachedFrom(graph, "/Pets/List/{id?}")).toEqual([
    "GET /Pets/Search/{id?}",
    "POST /Pets/Clear/{id?}",
    "dbo.Pet_List",
  ]);
  expect(gapsOf(graph)).toEqual(["PetsController.Lost: PetsController.Lost: view_not_found"]);
});
