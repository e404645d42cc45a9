import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { run } from "../../../../pipeline/stages/extract/sql/worker-entry.ts";
import { scanAccesses } from "../../../../pipeline/text/sql/scan-accesses.ts";
import type { SqlReference } from "../../../../schemas/sql-facts.ts";

const objectsOf = (text: string) => run({ text }).changes.flatMap((it) => (it.kind === "define" ? it.object : []));
const show = ({ action, name }: SqlReference) => `${action} ${name.name.replaceAll("\uE000", "{}")}`;
const outline = (text: string) =>
  objectsOf(text).map(
    (it) => `${it.kind} ${it.name.name} ${it.startLine}-${it.endLine}: ${it.references.map(show).join(", ")}`,
  );

describe("objects", () => {
  it("reads parameters with and without parentheses", () => {
    const [procedure, fn] = objectsOf(`
      CREATE OR ALTER PROC [dbo].[Pet Read] @Id AS INT, @Price DECIMAL(9, 2) = -1, @Key NVARCHAR(MAX) = N'secret' OUTPUT,
        @Ids dbo.IdList READONLY WITH RECOMPILE, EXECUTE AS OWNER AS SELECT 1
      GO
      CREATE FUNCTION Pets (@Age INT = NULL) RETURNS @rows TABLE (Id INT) AS BEGIN INSERT @rows SELECT 1 RETURN END`);
    expect(procedure).toMatchObject({ name: { schema: "dbo", name: "Pet Read" }, line: 2, column: 34 });
    expect(procedure?.parameters).toEqual([
      { name: "@Id", type: "INT" },
      { name: "@Price", type: "DECIMAL(9,2)", default: "-1" },
      { name: "@Key", type: "NVARCHAR(MAX)", default: "'…'", output: true },
      { name: "@Ids", type: "dbo.IdList", isTable: true },
    ]);
    expect(procedure?.references.map(show)).toEqual(["type IdList"]);
    expect(fn).toMatchObject({ parameters: [{ name: "@Age", default: "NULL" }], returns: "TABLE", references: [] });
  });

  it("reads columns, keys and the functions that a table calls", () => {
    const [table] = objectsOf(`CREATE TABLE dbo.Pet (
      Id INT IDENTITY(1, 1) PRIMARY KEY, [Key] dbo.Code NULL, Age AS dbo.YearsSince(Born),
      VetId INT DEFAULT 0 REFERENCES dbo.Vet (Id) ON DELETE SET NULL ON UPDATE CASCADE, Born DATE,
      CONSTRAINT FK FOREIGN KEY (Id) REFERENCES [dbo].[Owner] ([Id]), INDEX IX (Born), PERIOD FOR SYSTEM_TIME (a, b))`);
    expect(table?.columns.map(({ name, type }) => `${name} ${type}`)).toEqual([
      "Id INT",
      "Key dbo.Code",
      "Age ",
      "VetId INT",
      "Born DATE",
    ]);
    expect(table?.references.map(show)).toEqual([
      "type Code",
      "executes YearsSince",
      "foreign_key Vet",
      "foreign_key Owner",
    ]);
  });

  it("tells objects apart without GO", () => {
    expect(
      outline(`CREATE VIEW V WITH SCHEMABINDING AS (SELECT a FROM dbo.A)
        INSERT INTO Seed VALUES (1)
        CREATE PROC P AS BEGIN BEGIN TRAN SELECT CASE WHEN 1 = 1 THEN 1 ELSE 2 END FROM B; CREATE TABLE #t (a INT) COMMIT END
        INSERT INTO Seed VALUES (2)
        CREATE TABLE T (a INT)
        CREATE FUNCTION F() RETURNS TABLE AS RETURN (WITH c AS (SELECT a FROM C1) SELECT a FROM c)
        CREATE TRIGGER G ON T AFTER INSERT, UPDATE AS IF UPDATE(a) INSERT Audit SELECT a FROM inserted
        CREATE SYNONYM S FOR other.dbo.T
        CREATE TYPE L AS TABLE (Id INT)`),
    ).toEqual([
      "view V 1-1: reads A",
      "procedure P 3-3: reads B",
      "table T 5-5: ",
      "sql_function F 6-6: reads C1",
      "trigger G 7-7: triggered_by T, writes Audit",
      "synonym S 8-8: synonym_for T",
      "sql_type L 9-9: ",
    ]);
  });

  it("gives a body the rest of its batch", () => {
    const text = `CREATE PROC P AS BEGIN TRY SELECT 1 AS go FROM A END TRY BEGIN CATCH EXEC Report END CATCH
      CREATE TABLE Scratch (a INT) DELETE B
      GO 2
      DELETE C`;
    expect(outline(text)).toEqual(["procedure P 1-2: reads A, executes Report, writes B"]);
    expect(run({ text }).references.map(show)).toEqual(["writes C"]);
  });

  it("reads a definition that Management Studio wrapped in a string", () => {
    const text = `USE [Shop]\nGO\n/****** Object: StoredProcedure [dbo].[P] ******/\nSET ANSI_NULLS ON\nGO
IF NOT EXISTS (SELECT * FROM sys.objects WHERE object_id = OBJECT_ID(N'[dbo].[P]'))
BEGIN
EXEC dbo.sp_executesql @statement = N'CREATE PROCEDURE [dbo].[P] AS
SELECT ''a'' FROM Pet'
END
GO`;
    expect(objectsOf(text)).toMatchObject([
      {
        name: { name: "P" },
        line: 8,
        column: 62,
        references: [{ action: "reads", name: { name: "Pet" }, line: 9, column: 19 }],
      },
    ]);
  });

  it("follows dynamic SQL through variables and branches", () => {
    expect(
      outline(`CREATE PROC P @Year CHAR(4), @Any NVARCHAR(99) AS
        DECLARE @sql NVARCHAR(MAX) = N'', @note VARCHAR(99) = 'SELECT * FROM Decoy', @name SYSNAME = 'dbo.Refill'
        IF @Year IS NULL SET @sql = 'SELECT * FROM Sale' ELSE SET @sql = 'SELECT * FROM ' + QUOTENAME('Sale' + @Year)
        SET @sql += CHAR(10) + 'JOIN Shop ON 1 = 1'
        EXEC sp_executesql @sql
        EXEC @name
        EXEC (@Any)`),
    ).toEqual([
      "procedure P 1-7: executes Refill, reads Sale, reads Sale{}, reads Shop, executes sp_executesql, executes {}",
    ]);
  });

  it("hashes tokens, not layout, and a table apart from its columns", () => {
    const hash = (text: string) => objectsOf(text)[0]?.hash;
    const plain = hash("CREATE PROC P AS SELECT 'a' FROM T");
    expect(hash("\ncreate or alter procedure [P] as -- why\n select 'a' from [T];")).toBe(plain);
    expect(hash("CREATE PROC P AS SELECT 'A' FROM T")).not.toBe(plain);
    expect(hash("CREATE TABLE T (a INT, b INT)")).toBe(hash("CREATE TABLE T (a INT)"));
  });
});

describe("broken scripts", () => {
  it("reports each fault with its line, and reads the rest", () => {
    const text =
      "CREATE PROC A AS SELECT (1\nCREATE PROC B AS BEGIN DELETE T\nGO\nCREATE VIEW\nGO\nCREATE TABLE C (a INT)\nPRINT 'x";
    expect(objectsOf(text).map(({ name }) => name.name)).toEqual(["A", "B", "C"]);
    expect(run({ text }).diagnostics.map(({ line }) => line)).toEqual([1, 2, 4, 7]);
  });

  it("ends on any input, and places everything inside it", () => {
    const piece = fc.constantFrom(
      ..."CREATE PROC,CREATE TABLE,CREATE VIEW,CREATE TRIGGER,CREATE FUNCTION,ALTER TABLE,DROP TABLE,ADD,AS,ON,BEGIN,END,CASE,SELECT,FROM,JOIN,UPDATE,DELETE,INSERT,MERGE,USING,INTO,TOP,WITH,SET,EXEC,sp_rename,sp_executesql,REFERENCES,dbo.T,T,T,@a,=,+,.,;,(,(,),),',[,\",`,/*,*/,--,$$,\uE000,\n,\nGO\n,'EXEC(''x'')'".split(
        ",",
      ),
      ",",
    );
    const script = fc.oneof(
      fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(" ")),
      fc.string({ unit: "binary" }),
    );
    fc.assert(
      fc.property(script, (text) => {
        const { references, diagnostics, lines } = run({ text });
        const objects = objectsOf(text);
        const placed = [
          references,
          diagnostics,
          objects,
          objects.flatMap((it) => it.references),
          scanAccesses(text),
        ].flat();
        expect(placed.filter(({ line }) => line === null || line < 1 || line > lines)).toEqual([]);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  it("survives deep nesting and a text that doubles itself", () => {
    const nested = `CREATE PROC P AS SELECT * FROM ${"(".repeat(20_000)}T${")".repeat(20_000)}`;
    expect(outline(nested)).toEqual(["procedure P 1-1: reads T"]);
    const doubling = `CREATE PROC P AS SET @a = 'DELETE T ' ${"SET @a = @a + @a ".repeat(100)} EXEC (@a)`;
    expect(outline(doubling)).toEqual(["procedure P 1-1: writes T"]);
  });
});
