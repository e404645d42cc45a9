import { beforeAll, expect, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { listReferences } from "../../pipeline/query/list-references.ts";
import type { Host } from "../../pipeline/query/query.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { graphOf } from "../support/estate.ts";
import { publishEstate, publishTables } from "../support/publish-estate.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

const ESTATE = {
  ...SMALL_STACK,
  "pets/Core/Core.csproj": `<Project Sdk="Microsoft.NET.Sdk" />`,
  "pets/Core/Feeders.cs": `public interface IFeeder<T> { void Feed(); }
public interface ICatFeeder : IFeeder<Cat> { }
public interface IDogFeeder : IFeeder<Dog> { }
public class Cat { }
public class Dog { }
public class CatFeeder : ICatFeeder { public void Feed() { } }
public class DogFeeder : IDogFeeder { public void Feed() { } }
public class Animal { public void Sleep() { } }
public class Fox : Animal { }
public class Owl : Animal { }`,
  "pets/Core/Home.cs": `public class Home {
  Cat cat;
  public void Morning(ICatFeeder cats) { cats.Feed(); }
  public void Evening(IDogFeeder dogs) { dogs.Feed(); }
  public void Day() { Morning(null); }
  public object Peek() { return cat; }
  public void Dawn(Fox fox) { fox.Sleep(); }
}`,
  "pets/Core/Barn.cs": `public class Barn { public void Noon(Owl owl) { owl.Sleep(); } }`,
  "pets/Core.Tests/Core.Tests.csproj": `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
  <PackageReference Include="xunit" /><ProjectReference Include="../Core/Core.csproj" />
</ItemGroup></Project>`,
  "pets/Core.Tests/HomeTests.cs": `using Xunit;
public class HomeTests {
  [Fact] public void Days() { Live(); }
  void Live() { new Home().Day(); }
  [Fact] public void Evenings() { new Home().Evening(null); }
}
public class Stub { public void Create() { new Home().Day(); } }
public class BarnTests { Stub stub;
${[1, 2, 3, 4, 5, 6, 7].map((n) => `[Fact] public void Noon${n}() { new Barn().Noon(null); }`).join("\n")}
}`,
  "db/notes.sql": "PRINT 'Creating dbo.User_Read'",
  "lib/src/price.ts": `export interface Priced { sumOfLines(): number }
export class Cart implements Priced { sumOfLines() { return 1; } }
export class Quote implements Priced { sumOfLines() { return 2; } }
export function roundToCents(n: number) { return n; }
export function run() { }`,
  "lib/src/use.ts": `import { Cart, roundToCents, roundToCents as round, type Priced } from "./price";
export function total(p: Priced) { return roundToCents(p.sumOfLines()); }
export function aliased() { return round(1); }
export function untyped(x: any) { return x.roundToCents(1); }
export function talk() { return "roundToCents"; } // roundToCents
export function own(cart: Cart) { return cart.sumOfLines(); }
export class Other { roundToCents2() { } }`,
  "lib/src/use.test.ts": `import { aliased } from "./use";\nit("rounds", () => { aliased(); });`,
  "app/main.ts": `export function guess(x: any) { x.sumOfLines(); x.run(); x.take_stock(); }
export function typed(x: any) { x.find_owner(); }
class Hidden { private sumOfLines() { } private find_owner() { } private run() { } private take_stock() { } }`,
  "one/a.ts": `export class A { take_stock() { } find_owner() { } }`,
  "two/a.ts": `export class B { take_stock() { } }\nexport class C { take_stock() { } }`,
};

let host: Host;
beforeAll(async () => {
  host = await openHost(await publishEstate(ESTATE));
});

const names = (nodes: { name: string }[]) => nodes.map(({ name }) => name);
const hops = (nodes: { name: string; hop: number }[]) => nodes.map(({ name, hop }) => `${hop} ${name}`);
const places = (lines: { kind: string; path: string; line: number }[]) =>
  lines.map(({ kind, path, line }) => `${kind} ${path}:${line}`);
const blast = (anchor: string | string[], more = {}) => runQuery("blast_radius", { anchor, limit: 0, ...more }, host);

test("blast_radius goes from a table to its screen, with a path for each", async () => {
  const { nodes, screens, routes } = await blast("dbo.Order");
  expect([names(screens.nodes), names(routes.nodes)]).toEqual([["/order"], ["POST /orders"]]);
  const route = nodes.find(({ kind }) => kind === "route")!;
  expect(route.reason.map(({ relation, fromName }) => `${relation} ${fromName}`)).toEqual([
    "handled_by ShopController.Save",
    "calls Store.SaveOrder",
    "executes dbo.Order_Save",
    "writes dbo.Order",
  ]);
  expect(names((await blast("dbo.Order", { depth: 2 })).nodes)).toEqual(["dbo.Order_Save", "Store.SaveOrder"]);
});

test("an implementation reaches its callers and their tests, never its sibling's", async () => {
  const { nodes, tests } = await blast("CatFeeder.Feed");
  expect(hops(nodes)).toEqual([
    "1 Home.Morning",
    "2 Home.Day",
    "3 HomeTests.Live",
    "3 Stub.Create",
    "4 HomeTests.Days",
  ]);
  expect(names(tests.nodes)).toEqual(["HomeTests.Days"]);
  expect((await blast("CatFeeder.Feed", { confidence: "exact" })).nodes).toEqual([]);
});

test("a mere reference does not fan out, nor does a base that others share", async () => {
  expect(hops((await blast("Cat")).nodes).toSorted()).toEqual(["1 Home.cat", "1 ICatFeeder"]);
  expect(hops((await blast("Fox")).nodes)).toEqual(["1 Home.Dawn"]);
});

test("changed files are joined, and those that the snapshot lacks are listed", async () => {
  const { routes, unmatched } = await blast(["db/schema.sql", "README.md", "a/Shop.cs"], { changed: true });
  expect([names(routes.nodes), unmatched]).toEqual([
    ["POST /orders", "GET /users"],
    ["README.md", "a/Shop.cs"],
  ]);
  await expect(blast(["db/schema.sql", "README.md"])).rejects.toThrow(/Nothing in the snapshot/);
});

test("node_neighbours keeps to its direction, depth and relations", async () => {
  const around = async (more: object) =>
    (await runQuery("node_neighbours", { anchor: "Home.Morning", ...more }, host)).nodes.map(
      ({ direction, relations, name }) => `${direction} ${relations.join()} ${name}`,
    );
  expect((await around({})).toSorted()).toEqual([
    "down calls IFeeder.Feed",
    "down dispatches CatFeeder.Feed",
    "down references ICatFeeder",
    "up calls Home.Day",
  ]);
  expect(await around({ up: true, depth: 2 })).toEqual([
    "up calls Home.Day",
    "up calls HomeTests.Live",
    "up calls Stub.Create",
  ]);
  expect(await around({ relation: ["dispatches"], confidence: "exact" })).toEqual([]);
  expect(await around({ relation: ["covered_by"], depth: 0 })).toEqual(["down covered_by HomeTests.Days"]);
});

test("covered_by keeps the five nearest tests, and a script's file stands for its cases", async () => {
  const tests = async (anchor: string) =>
    (await runQuery("node_neighbours", { anchor, relation: ["covered_by"] }, host)).nodes;
  expect(names(await tests("Barn.Noon"))).toEqual([1, 2, 3, 4, 5].map((n) => `BarnTests.Noon${n}`));
  expect((await tests("roundToCents")).map(({ path }) => path)).toEqual(["src/use.test.ts"]);
  expect(await tests("Home.Peek")).toEqual([]);
});

test("name_match links distinctive unbound names, less surely for each repository, and only when asked", async () => {
  const matches = async (anchor: string, more: object) =>
    (await runQuery("node_neighbours", { anchor, ...more }, host)).nodes.map((it) => `${it.name} ${it.confidence}`);
  expect(await matches("guess", { nameMatch: true })).toEqual([
    "Priced.sumOfLines inferred",
    "Cart.sumOfLines inferred",
    "Quote.sumOfLines inferred",
    "A.take_stock possible",
    "B.take_stock possible",
    "C.take_stock possible",
  ]);
  expect(await matches("guess", {})).toEqual([]);
  expect(names((await blast("A.find_owner", { nameMatch: true })).nodes)).toEqual(["typed"]);

  const alone = await blast("A.find_owner");
  expect([alone.nodes, alone.gaps.map(({ name, path }) => `${name} ${path}`)]).toEqual([[], ["find_owner main.ts"]]);
  expect([...(await listReferences(host.snapshot))].filter(({ repo }) => repo === "app")).toEqual([]);
  expect(Object.keys((await runQuery("overview", {}, host)).relations).join()).not.toMatch(/name_match|covered_by/);
});

test("a name in several repositories offers one candidate from each first", async () => {
  const error = await blast("take_stock").catch((it) => it);
  expect(error.candidates.map((it: { repo: string }) => it.repo)).toEqual(["app", "one", "two", "two"]);
  expect(names((await blast("take_stock", { repo: "one" })).anchors)).toEqual(["A.take_stock"]);
});

test("reference_set marks every occurrence", async () => {
  const marks = async (anchor: string) =>
    (await runQuery("reference_set", { anchor }, host)).occurrences.map((it) => `${it.mark} ${it.path}:${it.line}`);
  expect(await marks("roundToCents")).toEqual([
    "bound_here src/price.ts:4",
    "bound_here src/use.ts:1",
    "bound_here src/use.ts:1",
    "bound_here src/use.ts:2",
    "unresolved src/use.ts:4",
    "string src/use.ts:5",
    "comment src/use.ts:5",
  ]);
  expect((await marks("dbo.Order")).filter((it) => !it.includes("schema.sql"))).toEqual([]);
  expect(await marks("Home.Morning")).toEqual(["bound_here Core/Home.cs:3", "bound_here Core/Home.cs:5"]);
  expect((await marks("CatFeeder.Feed")).filter((it) => it.startsWith("bound_elsewhere"))).toHaveLength(4);
  await expect(marks("POST /orders")).rejects.toThrow(/no identifier/);
});

test("blast_radius_diff and the audit count only what could be a missed caller", async () => {
  const diff = await runQuery("blast_radius_diff", { anchor: "roundToCents" }, host);
  expect([diff.in_both.map(({ at }) => at.line), names(diff.graph_only)]).toEqual([[1, 2], ["aliased"]]);
  expect(diff.lexical_only.map(({ name, suspect }) => [name, suspect])).toEqual([
    ["untyped", true],
    ["talk", false],
  ]);
  expect([diff.recall, diff.rawRecall]).toEqual([2 / 3, 2 / 4]);

  const audit = await runQuery("caller_recall_audit", {}, host);
  expect(audit.worst.map(({ name, found, missed, example }) => [name, found, missed, example.line])).toEqual([
    ["roundToCents", 2, 1, 4],
  ]);
  expect(audit.repos.find(({ repo }) => repo === "db")).toEqual({
    repo: "db",
    symbols: 2,
    mean: 1,
    perfect: 2,
    zero: 0,
  });
});

test("a rename takes the contract, its other implementations, imports and SQL in strings", async () => {
  const plan = (anchor: string, more = {}) => runQuery("refactor_plan", { anchor, ...more }, host);
  const member = await plan("Cart.sumOfLines");
  expect(places(member.edits)).toEqual([
    "declaration src/price.ts:2",
    "contract src/price.ts:1",
    "implementation src/price.ts:3",
    "use src/use.ts:2",
    "use src/use.ts:6",
  ]);
  expect(places(member.checks)).toEqual(["unresolved main.ts:1"]);

  const free = await plan("roundToCents", { to: "run" });
  expect(places(free.edits)).toEqual([
    "declaration src/price.ts:4",
    "import src/use.ts:1",
    "import src/use.ts:1",
    "use src/use.ts:2",
  ]);
  expect(places(free.checks)).toEqual([
    "clash src/price.ts:5",
    "unresolved src/use.ts:4",
    "unspelled src/use.ts:3",
    "string src/use.ts:5",
    "comment src/use.ts:5",
  ]);
  expect(free.tests.nodes.map(({ path }) => path)).toEqual(["src/use.test.ts"]);
  expect(places((await plan("dbo.Order_Save")).edits)).toEqual(["declaration schema.sql:5", "string Shop.cs:13"]);
});

test("a signature change skips imports, and a deletion ends with the declaration", async () => {
  const plan = (anchor: string, change: string) => runQuery("refactor_plan", { anchor, change }, host);
  expect(places((await plan("roundToCents", "signature")).edits)).toEqual([
    "declaration src/price.ts:4",
    "use src/use.ts:2",
    "use src/use.ts:3",
  ]);
  expect(places((await plan("dbo.Order_Save", "delete")).edits)).toEqual([
    "string Shop.cs:13",
    "declaration schema.sql:5",
  ]);
  const { edits, checks } = await plan("CatFeeder.Feed", "delete");
  expect([places(edits), places(checks)]).toEqual([["declaration Core/Feeders.cs:6"], ["contract Core/Feeders.cs:1"]]);
});

test("without source text, a sweep says so and how to get it", async () => {
  const bare = await openHost(await publishTables(await graphOf({ "a/a.ts": "export function f() {}" })));
  await expect(runQuery("reference_set", { anchor: "f" }, bare)).rejects.toMatchObject({
    fix: expect.stringContaining("storeSource"),
  });
});
