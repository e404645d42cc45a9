import { expect, test } from "vitest";
import type { Config } from "../../../schemas/config.ts";
import { graphOf } from "../../support/estate.ts";
import { client, WEB_PROJECT } from "../../support/findings-of.ts";

const ESTATE = {
  ...WEB_PROJECT,
  ...client('export function load() { return fetch("/pets"); }'),
  "db/Pet.sql": "CREATE TABLE dbo.Pet (Id int);",
  "api/Code.cs": `
    [Route("pets")] public class Front : ControllerBase { Rules rules; [HttpGet] public void Get() => rules.Apply(); }
    class Rules { IShelf shelf; public void Apply() => shelf.Load(); }
    interface IShelf { void Load(); }
    class PetService : IShelf { IDbConnection db; public void Load() => db.Query("SELECT * FROM dbo.Pet"); }
    class Nightly : BackgroundService { protected override Task ExecuteAsync(CancellationToken stop) => null; }
    class Shop : DbContext { public DbSet<Pet> Pets { get; set; } }
    class Pet {}
    class CacheRepository {}
    class Text {}`,
  "api/tests/Check.cs": "class FakeController {}",
};

async function rolesOf(config: Config = {}) {
  const { symbols } = await graphOf(ESTATE, config);
  return Object.fromEntries(
    symbols
      .filter(({ kind, name }) => /^(class|interface|function|route|table)$/.test(kind) || name === "Rules.Apply")
      .map(({ name, layer, pattern }) => [name, `${layer} ${pattern ?? "-"}`]),
  );
}

const INFERRED = {
  Front: "api controller",
  "GET /pets": "api -",
  Rules: "service -",
  "Rules.Apply": "service -",
  IShelf: "data repository",
  PetService: "data repository",
  Nightly: "service job",
  Shop: "data context",
  Pet: "data entity",
  CacheRepository: "data repository",
  Text: "other -",
  FakeController: "test -",
  load: "service client",
  "dbo.Pet": "database -",
  Pets: "database -",
};

test("what the graph shows comes before names", async () => {
  expect(await rolesOf()).toEqual(INFERRED);
});

test("the configuration overrides by glob or name, the later entry winning", async () => {
  const layers: Config["layers"] = [
    { paths: ["web"], layer: "ui" },
    { names: ["Rul*", "Text"], layer: "data", pattern: "policy" },
    { names: ["Text"], layer: "service" },
  ];
  expect(await rolesOf({ layers })).toEqual({
    ...INFERRED,
    load: "ui -",
    Rules: "data policy",
    "Rules.Apply": "data policy",
    Text: "service policy",
  });
});

test("a glob or name that fits nothing is reported", async () => {
  const forbidden = [{ name: "x", from: { names: ["Front"] }, to: { paths: ["ap1/**"] } }];
  await expect(rolesOf({ forbidden })).rejects.toThrow('"to" of the rule "x" fits no symbol');
});
