import { expect, test } from "vitest";
import { boundCSharp, declarations, declared, short, show, showType, usesIn } from "../../merge/csharp/bound-csharp.ts";

const PROJECT = {
  "shop/Web.csproj":
    '<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><RootNamespace>S</RootNamespace></PropertyGroup></Project>',
  "shop/Api.cs": `namespace Lib; public class Order { public string Name; }
    public interface IOrders { Order[] All(); } public class Orders : IOrders { public Order[] All() => []; }`,
  "shop/_Imports.razor": "@using Lib\n@using S.Shared\n@inject IOrders Orders\n",
  "shop/Shared/Main.razor": "@inherits LayoutComponentBase\n@Body",
  "shop/Shared/Grid.razor": `@typeparam T
@code { public T[] Rows { get; set; } public string Label { get; set; }
  public EventCallback<T> OnPick { get; set; } public RenderFragment<T> ChildContent { get; set; } }`,
};

async function page(text: string, more = {}) {
  const bound = await boundCSharp({ ...PROJECT, "shop/Pages/Home.razor": text, ...more });
  expect(bound.diagnostics).toEqual([]);
  return bound;
}

test("directives become attributes, and code keeps its lines and columns", async () => {
  const bound = await page(
    '@page "/"\n@page "/home"\n@layout Main\n@attribute [Authorize]\n<h1>a@b.c @@x</h1>\n@code {\n  void Load() => Orders.All();\n}\n',
  );
  const home = declared(bound, "Home");
  expect(home).toMatchObject({ id: "cs shop/Web S/Pages/Home#", kind: "component", startLine: 1, endLine: 8 });
  expect(home.attributes?.map((it) => `${it.line} ${it.type.name} ${it.args.map(show).join()}`)).toEqual([
    '1 Route "/"',
    '2 Route "/home"',
    "3 Layout typeof(Main)",
    "4 Authorize ",
  ]);
  expect(declared(bound, "Home.Load")).toMatchObject({ line: 7, column: 8 });
  expect(usesIn(bound, "Home.<template>")).toEqual([]);
});

test("an injected name that is also a class's binds to the property", async () => {
  const bound = await page("@code { void Load() => Orders.All(); }");
  expect(usesIn(bound, "Home.Load")).toEqual(["references S/Pages/Home#Orders.", "calls Lib/IOrders#All()."]);
});

test("markup calls the handlers that it names, in the code-behind too", async () => {
  const bound = await page(
    `<button class="Unused" @onclick="Save">Don't</button> @* <a @onclick="Unused" /> *@
     <EditForm OnValidSubmit="Save" Title="Unused"><InputText @bind-Value="text" /></EditForm>
     @if (text == "}") { <p>It's @text.Length.</p> } else { @:none @Describe("a)")
     }`,
    {
      "shop/Pages/Home.razor.cs": `namespace S.Pages; partial class Home {
        string text; void Save() {} void Unused() {} string Describe(string s) => s; }`,
    },
  );
  expect(usesIn(bound, "Home.<template>").map((use) => use.replace("S/Pages/Home#", ""))).toEqual([
    "references Save().",
    "references Save().",
    "references text.",
    "references text.",
    "references text.",
    "calls Describe(string).",
  ]);
  const parts = declarations(bound).filter((it) => it.name === "Home");
  expect(parts.map((it) => `${it.kind} ${short(it.id)}`)).toEqual([
    "component S/Pages/Home#",
    "component S/Pages/Home#",
  ]);
});

test("a component's parameters say what is code and what its content is given", async () => {
  const bound = await page(
    '<Grid Rows="all" Label="all" OnPick="o => Use(o.Name)">@context.Name</Grid>\n@code { Order[] all; void Use(string s) {} }',
  );
  expect(show(declared(bound, "Home.<template>").body)).toBe(
    '{ <Grid Rows=this.all{Home} Label="all" OnPick=(o) => return this.Use{Home}($o.Name{Order})>$context.Name{Order}</> }',
  );
  expect(usesIn(bound, "Home.<template>").filter((use) => use.startsWith("renders"))).toEqual([
    "renders S/Shared/Grid`1#",
  ]);
});

test("a view binds through its model", async () => {
  const bound = await boundCSharp({
    ...PROJECT,
    "shop/Views/_ViewImports.cshtml": "@using Lib\n@addTagHelper *, Microsoft.AspNetCore.Mvc.TagHelpers\n",
    "shop/Views/Edit.cshtml": `@model Order
@{ var name = Model.Name; }
<input asp-for="Name" /> @Html.DisplayFor(m => m.Name)
@section Scripts { <script>if (a <b) go("@name");</script> }`,
  });
  expect(bound.diagnostics).toEqual([]);
  expect(declared(bound, "Edit.cshtml").bases?.map(showType)).toEqual(["RazorPage<Order>"]);
  expect(usesIn(bound, "Edit.cshtml.<template>")).toEqual(Array(3).fill("references Lib/Order#Name."));
});

test("markup cut off anywhere is read without a failure", async () => {
  const text =
    '<Grid Rows="@(a["x"])" @onclick="() => F(\'(\')">@if (a) { <p>@b.c(@"d") <!-- e --></p> }</Grid>\n@code { int F; }';
  const cuts = Array.from(text, (_, end) => [`shop/Cut${end}.razor`, text.slice(0, end)]);
  const bound = await boundCSharp(Object.fromEntries(cuts));
  expect(bound.files).toHaveLength(text.length);
  expect(new Set(bound.diagnostics.map((it) => it.code))).toEqual(new Set(["syntax_error"]));
});

test("a .NET Framework view gets namespaces from the Web.config above it, and the estate's HTML helpers", async () => {
  const view = "@model Lib.Order\n@{ ViewBag.Name = 1; } @Html.Badge(m => m.Name)";
  const bound = await boundCSharp({
    "shop/Api.cs": `namespace Lib; public class Order { public string Name; }
      public static class Tags { public static string Badge<M>(this HtmlHelper<M> html, Func<M, object> member) => ""; }`,
    "shop/Views/Web.config": `<configuration><system.web.webPages.razor><pages>
      <namespaces><add namespace="Lib" /></namespaces></pages></system.web.webPages.razor></configuration>`,
    "shop/Views/Home/Edit.cshtml": view,
    "shop/Mail/Outside.cshtml": view,
  });
  expect(usesIn(bound, "Edit.cshtml.<template>")).toEqual([
    "calls Lib/Tags#Badge`1(HtmlHelper<M>,Func<M,object>).",
    "references Lib/Order#Name.",
  ]);
  expect(usesIn(bound, "Outside.cshtml.<template>")).toEqual([]);
});
