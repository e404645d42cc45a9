import { expect, test } from "vitest";
import type { Config } from "../../../../schemas/config.ts";
import { client, controller, findingsOf, WEB_PROJECT } from "../../../support/findings-of.ts";

const THROUGH = "Rules rules;\n[HttpGet] public void Get() => rules.Apply();";
const AROUND = "Shelf shelf;\n[HttpGet] public void Get() {\nshelf.Load(); shelf.Load(); }";
const RAW = 'IDbConnection db;\n[HttpGet] public void Get() => db.Query("SELECT * FROM dbo.Pet");';

const shop = (controllers: Record<string, string>) => ({
  ...WEB_PROJECT,
  "db/Pet.sql": "CREATE TABLE dbo.Pet (Id int);",
  "api/Shelf.cs": 'class Shelf { IDbConnection db; public void Load() => db.Query("SELECT * FROM dbo.Pet"); }',
  "api/Rules.cs": "class Rules { Shelf shelf; public void Apply() => shelf.Load(); }",
  ...Object.fromEntries(Object.entries(controllers).map(([name, code]) => [`api/${name}.cs`, controller(name, code)])),
});

test("a layer skip is a warning where it is the exception, and nothing where it is the design", async () => {
  const rare = await findingsOf("layer_skip", shop({ A: THROUGH, B: THROUGH, C: THROUGH, D: AROUND, E: RAW }));
  expect(rare.lines).toEqual([
    "warning inferred: DController (api) uses Shelf (data) directly. Its peers go through the service layer.",
    "warning inferred: EController (api) uses dbo.Pet (database) directly. Its peers go through the service or data layer.",
  ]);
  expect(rare.places).toEqual(["D.cs:4", "E.cs:3"]);
  const mixed = await findingsOf("layer_skip", shop({ A: THROUGH, D: AROUND }));
  expect(mixed.rows.map(({ severity }) => severity)).toEqual(["info"]);
  expect((await findingsOf("layer_skip", shop({ C: AROUND, D: AROUND }))).lines).toEqual([]);
});

test("a forbidden dependency is one finding for a pair of types, and moved lines change only its place", async () => {
  const config: Config = {
    forbidden: [
      {
        name: "thin controllers",
        from: { layers: ["api"] },
        to: { patterns: ["repository"] },
        except: { names: ["E*"] },
        reason: "Use a service.",
      },
      { name: "no rules", from: { paths: ["api/A.cs"] }, to: { names: ["Rules"] }, severity: "warning" },
    ],
  };
  const files = { A: THROUGH, B: THROUGH, D: AROUND, E: AROUND };
  const found = await findingsOf("forbidden_dependency", shop(files), config);
  expect(found.lines).toEqual([
    'warning exact: AController depends on Rules, which the rule "no rules" forbids.',
    'error exact: DController depends on Shelf, which the rule "thin controllers" forbids. Use a service.',
  ]);
  const moved = await findingsOf("forbidden_dependency", shop({ ...files, D: `\n\n${AROUND}` }), config);
  expect([found.places, moved.places]).toEqual([
    ["A.cs:2", "D.cs:2"],
    ["A.cs:2", "D.cs:4"],
  ]);
  expect(moved.rows.map((row) => ({ ...row, line: 0 }))).toEqual(found.rows.map((row) => ({ ...row, line: 0 })));
});

test("a tangle is one cycle; types that only name each other, and a factory in a base class, are none", async () => {
  const { lines } = await findingsOf("dependency_cycle", {
    ...WEB_PROJECT,
    "api/A.cs": "class A { public static void Go() => B.Go(); }",
    "api/B.cs": "class B { public static void Go() { C.Go(); Leaf.Go(); } }",
    "api/C.cs": "class C { public static void Go() { A.Go(); B.Go(); } }",
    "api/Leaf.cs": "class Leaf { public static void Go() => Go(); }",
    "api/Owner.cs": "class Owner { public Pet Pet { get; set; } }",
    "api/Pet.cs": "class Pet { public Owner Owner { get; set; } }",
    "api/Shape.cs": "class Shape { public static Shape Make() => new Circle(); }",
    "api/Circle.cs": "class Circle : Shape {}",
    "web/a.ts": 'import { b } from "./b"; export function a() { b(); }',
    "web/b.ts": 'import { a } from "./a"; export function b() { a(); }',
    "web/c.ts": 'import type { D } from "./d"; export interface C { d: D }',
    "web/d.ts": 'import type { C } from "./c"; export interface D { c: C }',
  });
  expect(lines).toEqual([
    "warning exact: These declarations depend on each other: A -> B -> C -> A.",
    "warning exact: These modules depend on each other: web/a.ts -> web/b.ts -> web/a.ts.",
  ]);
});

test("packages that use each other are a cycle, though their modules form none", async () => {
  const { lines } = await findingsOf("dependency_cycle", {
    "web/one/package.json": '{ "name": "one" }',
    "web/one/a.ts": 'import { c } from "../two/c"; c();',
    "web/one/b.ts": "export function b() {}",
    "web/two/package.json": '{ "name": "two" }',
    "web/two/c.ts": "export function c() {}",
    "web/two/d.ts": 'import { b } from "../one/b"; b();',
  });
  expect(lines).toEqual(["warning exact: These projects depend on each other: web/one -> web/two -> web/one."]);
});

test("a dead end is reached, and gives no value and has no effect", async () => {
  const { lines } = await findingsOf("dead_end", {
    ...WEB_PROJECT,
    "api/Pets.cs": controller(
      "Pets",
      `int count;
      [HttpGet] public void Get() { Empty(); Later(); Value(); Change(); Log(); }
      void Empty() {}
      void Later() => throw new NotImplementedException();
      int Value() => 1;
      void Change() { count = 1; }
      void Log() { Console.WriteLine(); }
      void Unreached() {}`,
    ),
  });
  expect(lines).toEqual([
    "info inferred: The method PetsController.Empty is reached, and calls nothing and changes nothing.",
    "info inferred: The method PetsController.Later is reached, and only says that it is not implemented.",
  ]);
});

test("a hot path is flagged where the screens meet, and not along the rest of its chain", async () => {
  const page = (call: string) => `import { ${call} } from "../load"; export default function Page() { ${call}(); }`;
  const { lines } = await findingsOf("hot_path", {
    ...shop({ A: THROUGH, E: RAW }),
    ...client(""),
    "web/package.json": '{ "dependencies": { "next": "1" } }',
    "web/load.ts": 'export function often() { fetch("/api/a"); } export function seldom() { fetch("/api/e"); }',
    "web/pages/a.tsx": page("often"),
    "web/pages/b.tsx": page("often"),
    "web/pages/c.tsx": page("often"),
    "web/pages/d.tsx": page("seldom"),
  });
  expect(lines).toEqual(["info inferred: Many paths from screens to tables pass through often."]);
});
