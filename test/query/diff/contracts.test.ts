import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { brokenContracts } from "../../../pipeline/query/diff/contracts/broken-contracts.ts";
import { openLatest } from "../../../pipeline/snapshot/open-latest.ts";
import { BrokenContract } from "../../../schemas/answers/contracts.ts";
import { type Files, graphOf } from "../../support/estate.ts";
import { publishTables } from "../../support/publish-estate.ts";

/** It holds no source text. */
async function snapshotOf(files: Files) {
  const out = await publishTables(await graphOf(files));
  return openLatest((path) => readFile(join(out, path)), out);
}

type Edits = readonly (readonly [string, string])[];

/** Each edit replaces a text that stands once in the estate. */
async function broken(files: Record<string, string>, edits: Edits) {
  const head = { ...files };
  for (const [from, to] of edits) {
    const holders = Object.keys(files).filter((key) => files[key]?.includes(from));
    expect(holders, from).toHaveLength(1);
    for (const key of holders) head[key] = head[key]!.replace(from, to);
  }
  const contracts = await brokenContracts(await snapshotOf(files), await snapshotOf(head));
  return contracts.map((contract) => BrokenContract.parse(contract));
}

const summary = (contracts: BrokenContract[]) =>
  contracts.map(({ kind, name, callers }) => [
    `${kind} ${name}`,
    ...callers.map((caller) => `${caller.name}:${caller.line} ${caller.problem}`),
  ]);

const PROJECT = `<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><PackageReference Include="Dapper" /></ItemGroup></Project>`;

describe("routes", () => {
  const estate = {
    "api/Api.csproj": PROJECT,
    "api/PetsController.cs": `
      [ApiController, Route("pets")] public class PetsController : ControllerBase {
        [HttpGet("{id}")] public string Get(string id) => id;
        [HttpGet("recent")] public string Recent() => "";
        [HttpPost("{id}/feed")] public void Feed(string id) {}
        [HttpPost("{id}/walk")] public void Walk(string id) {}
        [HttpPost("{id}/wash")] public void Wash(string id) {}
        [HttpPost("{id}/sell")] public void Sell(string id) {}
        [HttpPost("{id}/comb")] public void Comb(string id) {}
        [HttpPost("{id}/name")] public void Name(string id) {}
      }`,
    "web/package.json": "{}",
    "web/pets.ts": `
      const WASH = "wash";
      export const recent = () => fetch("/pets/recent");
      export const feed = (id) => fetch(\`/pets/\${id}/feed\`, { method: "POST" });
      export const walk = (id) => fetch(\`/pets/\${id}/walk\`, { method: "POST" });
      export const wash = (id) => fetch(\`/pets/\${id}/\${WASH}\`, { method: "POST" });
      export const sell = (id) => fetch(\`/pets/\${id}/sell\`, { method: "POST" });
      export const name = (id) => fetch(\`/pets/\${id}/name\`, { method: "POST" });
      export const lost = () => fetch("/owners/all");`,
  };

  it("reports what is still requested, and what it became", async () => {
    const contracts = await broken(estate, [
      [`[HttpGet("recent")] public string Recent() => "";`, ""],
      [`HttpPost("{id}/feed")`, `HttpPut("{id}/feed")`],
      [`"{id}/walk"`, `"{id}/walks"`],
      [`[HttpPost("{id}/sell")] public void Sell(string id) {}`, ""],
      // Changed along with its caller, never called, and only a parameter's name.
      [`"{id}/wash"`, `"{id}/bathe"`],
      [`WASH = "wash"`, `WASH = "bathe"`],
      [`[HttpPost("{id}/comb")] public void Comb(string id) {}`, ""],
      [`"{id}/name"`, `"{pet}/name"`],
    ]);
    expect(summary(contracts)).toEqual([
      ["route_removed GET /pets/recent", "recent:3 now reaches GET /pets/{id} instead"],
      ["route_changed POST /pets/{id}/feed", "feed:4 still requests POST /pets/{}/feed"],
      ["route_removed POST /pets/{id}/sell", "sell:7 still requests POST /pets/{}/sell"],
      ["route_changed POST /pets/{id}/walk", "walk:5 still requests POST /pets/{}/walk"],
    ]);
    expect(contracts.map(({ became, side, line }) => [became, side, line])).toEqual([
      [[], "base", 4],
      [["PUT /pets/{id}/feed"], "head", 5],
      [[], "base", 8],
      [["POST /pets/{id}/walks"], "head", 6],
    ]);
  });

  it("follows an inline handler to its new path", async () => {
    const files = {
      "api/package.json": `{ "dependencies": { "express": "5" } }`,
      "api/app.ts": `import express from "express";
        const app = express();
        function list() {}
        function count() {}
        app.get("/pets", (request, response) => response.json(list()));
        app.get("/stats", (request, response) => response.json(count()));`,
      "web/package.json": "{}",
      "web/pets.ts": `export const all = () => fetch("/pets");`,
    };
    const contracts = await broken(files, [
      [`get("/pets"`, `get("/animals"`],
      [`"/stats"`, `"/counts"`],
    ]);
    expect(contracts.map(({ message }) => message)).toEqual([
      "GET /pets became GET /animals, but is still requested as it was.",
    ]);
  });

  it("says nothing about a repository that the head lacks", async () => {
    const web = Object.fromEntries(Object.entries(estate).filter(([key]) => key.startsWith("web/")));
    expect(await brokenContracts(await snapshotOf(estate), await snapshotOf(web))).toEqual([]);
  });
});

describe("procedures", () => {
  const estate = {
    "db/schema.sql": `
      CREATE TYPE dbo.Ids AS TABLE (Id INT)
      GO
      CREATE PROC dbo.Pet_Save @Id INT, @Name NVARCHAR(50) AS SELECT 1
      GO
      CREATE PROC dbo.Pet_Gone AS SELECT 2
      GO
      CREATE PROC dbo.Pet_Count AS SELECT 3
      GO
      CREATE PROC dbo.Nightly AS
        EXEC dbo.Pet_Save 1, 'a'
        EXEC dbo.Pet_Save @id = -1, @name = NULL
        EXEC ('EXEC dbo.Pet_Save @Id = 1, @Name = ''b''')
        EXEC ('EXEC dbo.Pet_Save ' + @rest)
        EXEC dbo.Pet_Gone
        EXEC dbo.Never_Was`,
    "api/Api.csproj": PROJECT,
    "api/Store.cs": `using Dapper;
      public class Entity { public int Id { get; set; } }
      public class Pet : Entity { public string Name { get; set; } private int Age { get; set; } public int Field; }
      public class Store(SqlConnection db) {
        void Run<T>(string name, T values) => db.Execute(name, values, commandType: CommandType.StoredProcedure);
        public void Anonymous(Pet pet) => Run("dbo.Pet_Save", new { pet.Id, Name = "a" });
        public void Typed(Pet pet) => db.Execute("dbo.Pet_Save", pet);
        public void Text() => db.Execute("EXEC dbo.Pet_Save @Id = @a, @Name = @b", new { a = 1, b = 2, c = 3 });
        public void Mapped() => db.Query<Pet, Pet, Pet>("dbo.Pet_Save", (a, b) => a, new { Id = 1, Name = "a" });
        public void Defined() => db.Execute(new CommandDefinition("dbo.Pet_Save", new { Id = 1, Name = "a" }));
        public void Command() {
          using var command = new SqlCommand("dbo.Pet_Save", db) { CommandType = CommandType.StoredProcedure };
          command.Parameters.AddWithValue("Id", 1);
          command.Parameters.Add(new SqlParameter("@Name", "a"));
          command.ExecuteNonQuery();
        }
        public void Handed() { var command = new SqlCommand("dbo.Pet_Save", db); Fill(command); command.ExecuteNonQuery(); }
        void Fill(SqlCommand command) {}
        public void Dynamic() => db.Execute("dbo.Pet_Save", new DynamicParameters(new { Id = 1 }));
        public void Opaque(object values) => db.Execute("dbo.Pet_Save", values);
        public void Gone() => db.Execute("Pet_Gone");
        public void Count() => db.Execute("dbo.Pet_Count", commandType: CommandType.StoredProcedure);
        public void Wrong() => db.Execute("dbo.Pet_Count", new { Old = 1 });
      }`,
  };

  it("reports a new required parameter at each caller whose arguments are known", async () => {
    const contracts = await broken(estate, [
      ["@Name NVARCHAR(50)", "@Name NVARCHAR(50), @Age INT"],
      ["PROC dbo.Pet_Count", "PROC dbo.PET_COUNT @Top INT = 5, @Ids dbo.Ids READONLY"],
      ["CREATE PROC dbo.Pet_Gone AS SELECT 2", ""],
    ]);
    const code = ["Anonymous:6", "Typed:7", "Text:8", "Mapped:9", "Defined:10", "Command:12"];
    const places = [...code.map((it) => `Store.${it}`), ...[11, 12, 13].map((line) => `dbo.Nightly:${line}`)];
    expect(summary(contracts)).toEqual([
      [
        "procedure_removed dbo.Pet_Gone",
        "Store.Gone:21 still calls Pet_Gone",
        "dbo.Nightly:15 still calls dbo.Pet_Gone",
      ],
      ["parameter_mismatch dbo.Pet_Save", ...places.map((place) => `${place} does not give @Age`)],
    ]);
    expect(contracts[1]?.message).toBe("dbo.Pet_Save now requires @Age, which does not fit every call.");
  });

  it("reports an argument that is no longer taken, except where the caller changed too", async () => {
    const contracts = await broken(estate, [
      [", @Name NVARCHAR(50)", ""],
      [`pet.Id, Name = "a"`, "pet.Id"],
      ["public string Name { get; set; }", ""],
    ]);
    expect(summary(contracts)).toEqual([
      [
        "parameter_mismatch dbo.Pet_Save",
        ...["Text:8", "Mapped:9", "Defined:10", "Command:12"].map(
          (it) => `Store.${it} gives @Name, which is no parameter`,
        ),
        "dbo.Nightly:11 gives too many arguments",
        "dbo.Nightly:12 gives @name, which is no parameter",
        "dbo.Nightly:13 gives @Name, which is no parameter",
      ],
    ]);
  });

  it("reports a removed procedure whose name looks like the server's own", async () => {
    const files = {
      "db/a.sql": "CREATE PROC sp_Old AS SELECT 1",
      "db/b.sql": "CREATE PROC Stays AS\nEXEC sp_Old\nGO\nCREATE PROC Follows AS EXEC sp_Old -- mended",
    };
    const contracts = await broken(files, [
      ["PROC sp_Old", "PROC sp_New"],
      ["sp_Old -- mended", "sp_New"],
      ["CREATE PROC Stays", "\nCREATE PROC Stays"],
    ]);
    expect(summary(contracts)).toEqual([["procedure_removed sp_Old", "Stays:3 still calls sp_Old"]]);
  });

  it("doubts a deleted procedure that only an old migration still creates", async () => {
    const kept = {
      "db/Db/Db.sqlproj": "<Project />",
      "db/Db/Caller.sql": "CREATE PROC Caller AS EXEC Deleted; EXEC Renamed",
      "db/migrations/001_start.sql": "CREATE PROC Deleted AS SELECT 1\nGO\nCREATE PROC Renamed AS SELECT 2",
    };
    const [deleted, renamed] = ["CREATE PROC Deleted AS SELECT 1", "CREATE PROC Renamed AS SELECT 2"];
    const contracts = await brokenContracts(
      await snapshotOf({ ...kept, "db/Db/Deleted.sql": deleted, "db/Db/Renamed.sql": renamed }),
      await snapshotOf({ ...kept, "db/Db/Other.sql": renamed }),
    );
    expect(contracts.map(({ message, callers }) => [message, ...callers.map((it) => it.confidence)])).toEqual([
      ["Deleted is removed, but is still called. Only migrations/001_start.sql still creates it.", "possible"],
    ]);
  });

  it("reports a new property of a class that Dapper sends", async () => {
    expect(summary(await broken(estate, [["private int Age", "public int Age"]]))).toEqual([
      ["parameter_mismatch dbo.Pet_Save", "Store.Typed:7 gives @Age, which is no parameter"],
    ]);
  });
});

describe("columns", () => {
  const estate = {
    "db/migrations/001_tables.sql": `
      CREATE TABLE dbo.Pet (Id INT, OwnerId INT, Name NVARCHAR(50), Day DATE, Legs INT)
      CREATE TABLE dbo.Owner (Id INT, Name NVARCHAR(50), Day DATE)
      CREATE TABLE dbo.Old (Id INT)`,
    "db/migrations/003_change.sql": "-- nothing yet",
    "db/migrations/002_code.sql": [
      "CREATE VIEW dbo.PetView AS SELECT * FROM dbo.Pet",
      "CREATE VIEW dbo.Owners AS SELECT Id, Day AS Born FROM dbo.Owner",
      "CREATE PROC dbo.Plain AS SELECT TOP 1 Name FROM dbo.Pet",
      "CREATE PROC dbo.Aliased AS SELECT o.Id FROM dbo.Owner o JOIN dbo.Pet AS p WITH (NOLOCK) ON p.[Name] = o.Name",
      "CREATE PROC dbo.Starred AS SELECT Id FROM dbo.PetView WHERE Name = ''",
      "CREATE PROC dbo.Common AS WITH c AS (SELECT p.* FROM dbo.Pet p) SELECT c.Name FROM c",
      "CREATE PROC dbo.Inserts AS INSERT INTO dbo.Pet (Id, Name) SELECT Id, Name FROM dbo.Owner",
      "CREATE PROC dbo.Updates AS UPDATE p SET Name = o.Name FROM dbo.Pet p JOIN dbo.Owner o ON o.Id = p.OwnerId",
      "CREATE PROC dbo.Merges AS MERGE dbo.Pet t USING dbo.Owner s ON 1 = 0 WHEN NOT MATCHED THEN INSERT (Name) VALUES (s.Name);",
      "CREATE PROC dbo.Dynamic AS EXEC ('DELETE FROM dbo.Pet WHERE Name = ' + @name)",
      "CREATE PROC dbo.Temporary AS SELECT Name FROM dbo.Pet p JOIN #ids i ON i.Id = p.Id",
      "CREATE PROC dbo.Captured AS SELECT Id FROM dbo.Owner WHERE 'a' IN (SELECT Name FROM dbo.Pet)",
      "CREATE TRIGGER dbo.Pet_Log ON dbo.Pet AFTER UPDATE AS SELECT i.Name FROM inserted i",
      "CREATE TRIGGER dbo.Pet_Check ON dbo.Pet AFTER UPDATE AS IF UPDATE(Name) PRINT 1",
      "CREATE PROC dbo.ReadsView AS SELECT Born FROM dbo.Owners",
      "CREATE PROC dbo.ReadsOld AS SELECT Id FROM dbo.Old",
      "CREATE PROC dbo.Namesake AS SELECT o.Name, p.Id FROM dbo.Pet p JOIN dbo.Owner o ON o.Id = p.OwnerId",
      "CREATE PROC dbo.Inner1 AS SELECT Id FROM dbo.Pet WHERE EXISTS (SELECT 1 FROM dbo.Owner WHERE Name = '')",
      "CREATE PROC dbo.Labels AS SELECT Id AS Name, Day = 1, DATEADD(day, 1, 0) Day, 'Name' FROM dbo.Pet ORDER BY Name",
      "CREATE PROC dbo.Derived AS SELECT Name FROM dbo.Pet JOIN (SELECT 1 AS Name) d ON 1 = 1",
      "CREATE PROC dbo.Moved AS SELECT Legs FROM dbo.Pet p JOIN dbo.Owner o ON o.Id = p.OwnerId",
      "CREATE PROC dbo.Remote AS SELECT Id FROM dbo.Pet WHERE 'a' IN (SELECT Name FROM Other.dbo.People)",
      "CREATE PROC dbo.WasWrong AS SELECT Tail FROM dbo.Pet",
      "CREATE PROC dbo.Mended AS SELECT Id, Day FROM dbo.Pet",
    ].join("\nGO\n"),
    "api/Api.csproj": PROJECT,
    "api/Store.cs": `using Dapper;
      public class Store(SqlConnection db) {
        public void Pets() => db.Query("select name from Pet where Id = @id");
        public void Owners() => db.Query("select name from Owner");
      }`,
  };

  it("reports the SQL that names what was dropped, and no namesake", async () => {
    const change =
      "ALTER TABLE dbo.Pet DROP COLUMN Name, Day, Legs; ALTER TABLE dbo.Owner ADD Legs INT; DROP TABLE dbo.Old";
    const contracts = await broken(estate, [
      ["-- nothing yet", change],
      ["SELECT Id, Day FROM dbo.Pet", "SELECT Id FROM dbo.Pet"],
      [", Day AS Born", ""],
    ]);
    const names =
      "Plain Aliased Starred Common Inserts Updates Merges Dynamic Temporary Captured Pet_Log Pet_Check".split(" ");
    expect(summary(contracts)).toEqual([
      ["table_dropped dbo.Old", "dbo.ReadsOld:31 still names dbo.Old"],
      ["column_dropped dbo.Owners.Born", "dbo.ReadsView:29 still names Born"],
      [
        "column_dropped dbo.Pet.Name",
        "Store.Pets:3 still names name",
        ...names.map((name, index) => `dbo.${name}:${5 + 2 * index} still names Name`),
      ],
    ]);
  });
});
