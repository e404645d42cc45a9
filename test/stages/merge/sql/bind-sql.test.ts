import { describe, expect, it } from "vitest";
import { boundSql } from "./bound-sql.ts";

const PROJECT = '<Project Sdk="Microsoft.Build.Sql" />';

describe("binding", () => {
  it("joins every kind of object, whatever the brackets and letter case", async () => {
    const { uses, unresolved, bound, declared } = await boundSql({
      "db/schema.sql": `CREATE TABLE [dbo].[Owner] (Id INT)
        CREATE TABLE Pet (OwnerId INT, CONSTRAINT FK FOREIGN KEY (OwnerId) REFERENCES [dbo].[Owner] ([Id]))
        CREATE TYPE dbo.Pet AS TABLE (Id INT)
        CREATE SYNONYM dbo.Animal FOR dbo.Pet
        CREATE VIEW dbo.Pets AS SELECT * FROM PET
        CREATE TRIGGER dbo.Pet_Changed ON dbo.Pet AFTER UPDATE AS DELETE Owner FROM Owner JOIN deleted ON 1 = 1
        CREATE OR ALTER PROC [dbo].[Pet Read] @Rows dbo.Pet READONLY AS
          SELECT * FROM animal, pets, dbo.Missing, sys.objects EXEC sp_getapplock EXEC sp_Own
        CREATE PROC sp_Own AS RETURN`,
    });
    expect(uses).toEqual([
      "db dbo/Animal# references db dbo/Pet#",
      "db dbo/Pet Read(). executes db dbo/sp_Own().",
      "db dbo/Pet Read(). reads db dbo/Animal#",
      "db dbo/Pet Read(). reads db dbo/Pets#",
      "db dbo/Pet Read(). references db dbo/Pet:",
      "db dbo/Pet# foreign_key db dbo/Owner#",
      "db dbo/Pet# triggers db dbo/Pet_Changed().",
      "db dbo/Pet_Changed(). writes db dbo/Owner#",
      "db dbo/Pets# reads db dbo/Pet#",
    ]);
    expect(unresolved).toEqual(["dbo.Missing"]);
    expect(bound.files[0]?.counts).toEqual({ bound: 9, candidates: 0, external: 2, unresolved: 1 });
    expect(declared.filter(({ id }) => id.includes("Pet#"))).toMatchObject([
      { kind: "table", qualifiedName: "Pet", namespace: "dbo", parent: "sql db schema.sql/" },
      { kind: "column", qualifiedName: "Pet.OwnerId", parent: "sql db dbo/Pet#", signature: "INT" },
    ]);
  });

  it("looks for an unqualified name in the object's own schema, then in the default one", async () => {
    const { uses } = await boundSql({
      "db/a.sql": `CREATE TABLE dbo.A (x INT) CREATE TABLE hr.A (x INT) CREATE TABLE dbo.B (x INT) CREATE TABLE ops.B (x INT)
        CREATE PROC hr.P AS SELECT * FROM A, B`,
    });
    expect(uses).toEqual(["db hr/P(). reads db dbo/B#", "db hr/P(). reads db hr/A#"]);
  });

  it("gives dynamic SQL a lower confidence, a few candidates, or a gap", async () => {
    const { uses, unresolved } = await boundSql({
      "db/a.sql": `CREATE TABLE Sale2023 (x INT) CREATE TABLE Sale2024 (x INT) CREATE TABLE Shop (x INT)
        CREATE PROC P @t SYSNAME AS EXEC ('SELECT * FROM Shop, Sale' + @t + '; DELETE dbo.' + @t)`,
    });
    expect(uses).toEqual([
      "db dbo/P(). reads db dbo/Sale2023# possible",
      "db dbo/P(). reads db dbo/Sale2024# possible",
      "db dbo/P(). reads db dbo/Shop# inferred",
    ]);
    expect(unresolved).toEqual(["dbo.{}"]);
  });

  it("reads the same from UTF-16 and after a byte-order mark", async () => {
    const text = "CREATE TABLE dbo.Café (x INT)";
    const plain = await boundSql({ "db/a.sql": text });
    expect(plain.objects).toEqual(["db dbo/Café# db/a.sql:1"]);
    for (const encoding of ["utf8", "utf16le"] as const) {
      expect((await boundSql({ "db/a.sql": Buffer.from(`\uFEFF${text}`, encoding) })).bound).toEqual(plain.bound);
    }
  });
});

describe("databases", () => {
  const twins = {
    "db/Sales/Sales.sqlproj": PROJECT,
    "db/Sales/all.sql": "CREATE TABLE dbo.[User] (x INT) CREATE PROC dbo.User_Read AS SELECT * FROM dbo.[User]",
    "db/Staff/Staff.sqlproj": PROJECT,
    "db/Staff/all.sql":
      "CREATE PROC dbo.User_Read AS EXEC [$(Sales)].dbo.User_Read SELECT * FROM dbo.[User], far.Sales.dbo.[User]",
  };

  it("keeps the same procedure in two databases apart, and crosses only by a three-part name", async () => {
    const { uses, unresolved } = await boundSql(twins);
    expect(uses).toEqual([
      "Sales dbo/User_Read(). reads Sales dbo/User#",
      "Staff dbo/User_Read(). executes Sales dbo/User_Read().",
    ]);
    expect(unresolved).toEqual(["dbo.User", "far.Sales.dbo.User"]);
  });

  it("looks into a project that the schema project refers to", async () => {
    const reference =
      '<Project><ItemGroup><ProjectReference Include="..\\Sales\\Sales.sqlproj" /></ItemGroup></Project>';
    const { uses } = await boundSql({ ...twins, "db/Staff/Staff.sqlproj": reference });
    expect(uses).toContain("Staff dbo/User_Read(). reads Sales dbo/User#");
  });

  it("tells apart schema projects of one name", async () => {
    const table = "CREATE TABLE T (x INT)";
    const { objects } = await boundSql({
      "a/Db.sqlproj": PROJECT,
      "a/t.sql": table,
      "b/Db.sqlproj": PROJECT,
      "b/t.sql": table,
    });
    expect(objects).toEqual(["a/Db dbo/T# a/t.sql:1", "b/Db dbo/T# b/t.sql:1"]);
  });

  it("takes names, folders and the default schema from the configuration", async () => {
    const { objects } = await boundSql(
      {
        "a/x/t.sql": "CREATE TABLE T (x INT)",
        "b/u.sql": "CREATE TABLE U (x INT)",
        "a/xy/v.sql": "CREATE TABLE V (x INT)",
      },
      { databases: [{ name: "main", folders: ["a/x", "b"], defaultSchema: "app" }] },
    );
    expect(objects).toEqual(["a dbo/V# a/xy/v.sql:1", "main app/T# a/x/t.sql:1", "main app/U# b/u.sql:1"]);
  });

  it("lets migrations add to a schema project, but not double or displace its objects", async () => {
    const { objects, uses, diagnostics } = await boundSql({
      "db/Sql/Shop.sqlproj": '<Project><ItemGroup><Build Include="dbo\\Read.sql" /></ItemGroup></Project>',
      "db/Sql/dbo/Copy.sql": "CREATE PROC Pet_Read AS RETURN",
      "db/Sql/dbo/Read.sql": "CREATE PROC Pet_Read AS SELECT * FROM Pet",
      "db/Sql/dbo/Unlisted.sql": "CREATE TABLE Pet (x INT)",
      "db/Migrator/001.sql": "CREATE TABLE Pet (x INT) CREATE TABLE Old (x INT) CREATE PROC Pet_Read AS DELETE Pet",
      "db/Migrator/002.sql": "DROP TABLE Old, Pet\nGO\nCREATE TABLE Pet (y INT) CREATE PROC Pet_Fix AS RETURN",
      "db/Jobs/setup.sql": "CREATE TABLE Job (x INT)",
    });
    expect(objects).toEqual([
      "Shop dbo/Pet# db/Sql/dbo/Unlisted.sql:1",
      "Shop dbo/Pet_Fix(). db/Migrator/002.sql:3",
      "Shop dbo/Pet_Read(). db/Sql/dbo/Read.sql:1",
      "db dbo/Job# db/Jobs/setup.sql:1",
    ]);
    expect(uses).toEqual(["Shop dbo/Pet_Read(). reads Shop dbo/Pet#"]);
    expect(diagnostics).toEqual(["duplicate_definition db/Sql/dbo/Copy.sql:1"]);
  });
});

describe("scripts without a schema project", () => {
  it("replays migrations by version, with drops and renames", async () => {
    const { objects, columns, uses, unresolved } = await boundSql({
      "db/m/V1__start.sql": `CREATE TABLE dbo.Keeper (Id INT) CREATE TABLE dbo.Vet (Id INT)
        CREATE TABLE dbo.Pet (Nick INT, Age INT, KeeperId INT REFERENCES Keeper, VetId INT CONSTRAINT FK_Vet REFERENCES Vet)
        INSERT Vet VALUES (1)
        CREATE TRIGGER Vet_Changed ON Vet AFTER DELETE AS RETURN
        CREATE PROC Pet_Read AS SELECT * FROM Vet`,
      "db/m/V2__change.sql": `ALTER TABLE Pet DROP CONSTRAINT FK_Vet, COLUMN Age, VetId
        DROP TABLE IF EXISTS Vet
        EXEC sp_rename 'dbo.Keeper', 'Owner'
        EXEC sp_rename @newname = N'Name', @objname = N'Pet.Nick', @objtype = 'COLUMN'
        ALTER TABLE Pet ADD Born DATE`,
      "db/m/V2.1__move.sql": "ALTER SCHEMA crm TRANSFER dbo.Owner\nGO\nALTER PROC Pet_Read AS SELECT * FROM crm.Owner",
      "db/m/V10__last.sql": "ALTER PROC Pet_Read AS SELECT * FROM Pet",
      "db/m/U10__last.sql": "DROP PROC Pet_Read",
      "db/m/V11__more.down.sql": "DROP TABLE Pet",
    });
    expect(objects).toEqual([
      "db crm/Owner# db/m/V1__start.sql:1",
      "db dbo/Pet# db/m/V1__start.sql:2",
      "db dbo/Pet_Read(). db/m/V10__last.sql:1",
    ]);
    expect(columns).toEqual([
      "db crm/Owner#Id. db/m/V1__start.sql:1",
      "db dbo/Pet#Born. db/m/V2__change.sql:5",
      "db dbo/Pet#KeeperId. db/m/V1__start.sql:2",
      "db dbo/Pet#Name. db/m/V1__start.sql:2",
    ]);
    expect(uses).toEqual(["db dbo/Pet# foreign_key db crm/Owner#", "db dbo/Pet_Read(). reads db dbo/Pet#"]);
    expect(unresolved).toEqual([]);
  });

  it("lets no unordered script or test drop or replace another's objects", async () => {
    const { objects, uses } = await boundSql({
      "db/keys.sql": "ALTER TABLE Pet WITH CHECK ADD CONSTRAINT FK FOREIGN KEY (x) REFERENCES Vet (x)",
      "db/tables.sql": "DROP TABLE IF EXISTS Pet CREATE TABLE Pet (x INT) CREATE TABLE Vet (x INT)",
      "db/teardown.sql": "DROP TABLE Pet",
      "db/tests/001.sql": "DROP TABLE Vet CREATE TABLE Pet (y INT)",
    });
    expect(objects).toEqual(["db dbo/Pet# db/tables.sql:1", "db dbo/Vet# db/tables.sql:1"]);
    expect(uses).toEqual(["db dbo/Pet# foreign_key db dbo/Vet#"]);
  });

  it("skips other dialects, and the plain scripts among them", async () => {
    const { objects, diagnostics } = await boundSql({
      "db/mssql/a.sql": "CREATE TABLE dbo.A (Serial INT) -- AUTO_INCREMENT `",
      "db/mssql/b.sql": "CREATE TABLE B (x INT)",
      "db/mysql/a.sql": "CREATE TABLE `C` (x INT)",
      "db/pg/1/up.sql": 'CREATE TABLE "D" (id SERIAL NOT NULL)',
      "db/pg/2/up.sql": "CREATE TABLE E (x INT)",
    });
    expect(objects).toEqual(["db dbo/A# db/mssql/a.sql:1", "db dbo/B# db/mssql/b.sql:1"]);
    expect(diagnostics).toEqual(["mysql/a", "pg/1/up", "pg/2/up"].map((path) => `other_dialect db/${path}.sql:null`));
  });
});
