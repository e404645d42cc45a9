import fc from "fast-check";
import { expect, test } from "vitest";
import { bindCSharp } from "../../../../pipeline/stages/merge/csharp/bind-csharp.ts";
import type { Files } from "../../../support/estate.ts";
import { cacheInMemory, declared, factsOf } from "./bound-csharp.ts";

const project = (items = "") => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>`;
const CORE = '<ProjectReference Include="../Core/Core.csproj" />';
const store = (members: string) => `namespace Core; public partial class Store { ${members} }`;

/** Each file's first text is the one that it starts with; `undefined` is a file that is not there. */
const TEXTS: Record<string, (string | undefined)[]> = {
  "shop/Core/Core.csproj": [project()],
  "shop/Core/Store.cs": [
    store("public Order Find(int id) => null; int _total;"),
    store("\n\n public Order Find(int id) { return new Order(); } int _total = 4;"),
    store("public Bill Find(int id) => null; int _total;"),
    store("public Order Find(int key) => null; int _total;"),
    store("Order Find(int id) => null; int _total;"),
    store("public Order Find(int id) => null; [ObservableProperty] int _total;"),
    store("public Order Find(int id, int page) => null; public Bill Find(long id) => null;"),
    store("public Order Find(int id, int page = 0) => null; public Bill Find(long id) => null;"),
  ],
  "shop/Core/Order.cs": [
    "namespace Core; public class Order { public void Pay() {} } public class Bill { public void Pay() {} }",
    "namespace Core; public class Order : Bill {} public class Bill { public void Pay() {} }",
    "namespace Core; public class Order : Bill { public void Pay() {} } public class Bill : Order {}",
    undefined,
  ],
  "shop/Api/Api.csproj": [project(CORE), project(), project(`${CORE}<Using Include="Core" />`)],
  "shop/Api/Usings.cs": ["global using Core;", "", "global using Store = Core.Bill;"],
  "shop/Api/Orders.cs": [
    "class Orders { void Run(Store s, dynamic d) { s.Find(id: 1).Pay(); var t = s.Total; d.Ship(); d.Note ??= 1; } }",
    "class Orders { void Run(Store s, dynamic d) {\n#if FAST\n s.Find(2);\n#endif\n } }",
  ],
  "shop/Api/Program.cs": ["new Orders();", "System.Console.Write(typeof(Program));"],
  "shop/Api/Directory.Build.props": [
    undefined,
    "<Project><PropertyGroup><DefineConstants>FAST</DefineConstants></PropertyGroup></Project>",
  ],
  "shop/Api/Pages/_Imports.razor": ["@inject Store Shelf", "@inject Bill Shelf"],
  "shop/Api/Pages/Home.razor": ["<p>@Shelf.Find(1)</p>"],
  "shop/Tool/Tool.csproj": [project(), project('<Compile Include="../Core/Store.cs" />')],
  "shop/Tool/Tool.cs": [
    "class Tool { void Run(Core.Store s) => s.Find(1).Pay(); }",
    "class Tool { void Run(Core.Store s) => s.Find(1).Pay(); void Ship() {} }",
  ],
};

function filesWith(edits: Record<string, number>): Files {
  const chosen = Object.entries(TEXTS).map(([file, texts]) => [file, texts[edits[file] ?? 0]]);
  return Object.fromEntries(chosen.filter(([, text]) => text !== undefined));
}

/** Also tells which files were bound, by who reads what only binding needs. */
async function bindWith(cache, files: Files) {
  const { estate, facts } = await factsOf(files);
  const rebound = new Set<string>();
  const watched = facts.files.map((it) => ({
    ...it,
    facts: Object.defineProperty({ ...it.facts }, "lines", {
      enumerable: false,
      get: () => rebound.add(it.file.slice("shop/".length)) && it.facts.lines,
    }),
  }));
  const bound = bindCSharp(estate, { ...facts, files: watched }, cache);
  expect(bound).toEqual(bindCSharp(estate, facts));
  return { bound, rebound: [...rebound].toSorted() };
}

const API = ["Api/Orders.cs", "Api/Pages/Home.razor", "Api/Pages/_Imports.razor", "Api/Program.cs", "Api/Usings.cs"];

test.each([
  ["nothing", {}, []],
  ["a body, which moves lines", { "shop/Core/Store.cs": 1 }, ["Core/Store.cs"]],
  ["a return type", { "shop/Core/Store.cs": 2 }, [...API, "Core/Order.cs", "Core/Store.cs"]],
  ["a global using", { "shop/Api/Usings.cs": 1 }, API],
  ["a name that an untyped call elsewhere may mean", { "shop/Tool/Tool.cs": 1 }, ["Api/Orders.cs", "Tool/Tool.cs"]],
])("an edit of %s binds only the files that it can change", async (_, edits, expected) => {
  const cache = cacheInMemory();
  await bindWith(cache, filesWith({}));
  expect((await bindWith(cache, filesWith(edits))).rebound).toEqual(expected);
});

test("any series of edits gives what binding from nothing gives", async () => {
  const edit = fc.constantFrom(
    ...Object.entries(TEXTS).flatMap(([file, texts]) => texts.map((_, at) => ({ [file]: at }))),
  );
  const series = fc.asyncProperty(fc.array(edit, { minLength: 10, maxLength: 10 }), async (edits) => {
    const cache = cacheInMemory();
    const state = {};
    for (const next of edits) await bindWith(cache, filesWith(Object.assign(state, next)));
  });
  await fc.assert(series, { seed: 11, numRuns: 15 });
});

test("nothing is stored while bases form a cycle", async () => {
  const cache = cacheInMemory();
  await bindWith(cache, filesWith({ "shop/Core/Order.cs": 2 }));
  expect(cache.entries.size).toBe(0);
});

test("an expression that stands in two places is still one object", async () => {
  const cache = cacheInMemory();
  await bindWith(cache, filesWith({}));
  const { bound, rebound } = await bindWith(cache, filesWith({}));
  const { to, value } = declared(bound, "Orders.Run").body.items.at(-1);
  expect(rebound).toEqual([]);
  expect(to.name).toBe("Note");
  expect(value.operands[0]).toBe(to);
});
