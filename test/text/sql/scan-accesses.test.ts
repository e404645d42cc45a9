import { describe, expect, it } from "vitest";
import { parseSqlName } from "../../../pipeline/text/sql/parse-sql-name.ts";
import { scanAccesses } from "../../../pipeline/text/sql/scan-accesses.ts";

const accesses = (sql: string) =>
  scanAccesses(sql)
    .map(({ action, name }) => `${action} ${[name.database, name.schema, name.name].filter(Boolean).join(".")}`)
    .join(", ");

describe("scanAccesses", () => {
  it.each([
    [
      "SELECT a, b FROM dbo.[Pet Shop] p, Owner JOIN V v ON v.a = p.a ORDER BY a, b",
      "reads dbo.Pet Shop, reads Owner, reads V",
    ],
    ["SELECT 'FROM A' /* FROM B /* C */ FROM D */ FROM E -- JOIN F", "reads E"],
    ["UPDATE u SET a = 1 FROM dbo.[User] u JOIN Team t ON t.a = u.a", "writes dbo.User, reads Team"],
    ["UPDATE u SET a = 1 FROM (Pet u JOIN Team t ON t.a = u.a)", "writes Pet, reads Team"],
    ["UPDATE dbo.Pet SET a = 1 FROM dbo.Pet JOIN Team ON 1 = 1", "writes dbo.Pet, reads Team"],
    ["UPDATE Pet SET a = (SELECT MAX(a) FROM Pet)", "writes Pet, reads Pet"],
    ["UPDATE p SET a = 1 FROM @pets p JOIN #t t ON 1 = 1", ""],
    ["UPDATE x SET a = 1 FROM (SELECT TOP 1 a FROM Job) AS x", "writes Job"],
    ["DELETE TOP (10) p FROM Pet AS p WHERE EXISTS (SELECT 1 FROM Owner)", "writes Pet, reads Owner"],
    ["SET NOCOUNT ON DELETE Pet INSERT Log VALUES (1) SELECT * FROM Vet", "writes Pet, writes Log, reads Vet"],
    ["WITH a AS (SELECT * FROM Pet), b (x) AS (SELECT 1 FROM a) SELECT * FROM b SELECT * FROM a", "reads Pet, reads a"],
    ["WITH old AS (SELECT * FROM Pet) DELETE FROM old", "writes Pet"],
    ["WITH c AS (SELECT * FROM Pet) INSERT INTO Log (a, b) SELECT a, b FROM c", "reads Pet, writes Log"],
    [
      "MERGE Pet AS t USING Intake s ON t.a = s.a WHEN MATCHED THEN UPDATE SET a = 1, b = 2 WHEN NOT MATCHED THEN INSERT (a) VALUES (1) WHEN NOT MATCHED BY SOURCE THEN DELETE OUTPUT deleted.a INTO Audit (a);",
      "writes Pet, reads Intake, writes Audit",
    ],
    [
      "SELECT * INTO Archive FROM Pet (NOLOCK) SELECT * INTO #t FROM other..Vet",
      "writes Archive, reads Pet, reads other.Vet",
    ],
    ["TRUNCATE TABLE dbo.Pet; EXEC @rc = dbo.Refill 1", "writes dbo.Pet, executes dbo.Refill"],
    [
      "SELECT dbo.Age(b), COUNT(*), x.value('a', 'int') FROM dbo.Pets(1) CROSS APPLY OPENJSON(j) WITH (a INT, b INT)",
      "executes dbo.Age, executes dbo.Pets",
    ],
    ["DECLARE c CURSOR FOR SELECT a FROM Pet FOR UPDATE OF a FETCH NEXT FROM c INTO @a", "reads Pet"],
    ["GRANT SELECT, UPDATE ON Pet TO app SELECT * FROM sys.tables", ""],
    [
      'SELECT EXTRACT(YEAR FROM born) FROM "public"."pets" JOIN vets USING (id) WHERE a IS DISTINCT FROM b AND id = $1',
      "reads public.pets, reads vets",
    ],
    ["INSERT INTO pets (a) VALUES (:a) ON CONFLICT (a) DO UPDATE SET a = 1, b = 2 RETURNING a, b", "writes pets"],
    [
      "INSERT INTO `pets` SELECT 'it\\'s FROM x' FROM `intake` ON DUPLICATE KEY UPDATE a = ?, b = 2",
      "writes pets, reads intake",
    ],
    ["INSERT OR REPLACE INTO pets VALUES (?); SELECT last_insert_rowid()", "writes pets"],
    ["WITH gone AS (DELETE FROM pets USING vets RETURNING *) SELECT $$FROM x$$ FROM gone", "writes pets, reads vets"],
    ["dbo.Pet_Read @id; PRINT @id", "executes dbo.Pet_Read"],
    ["CREATE TEMP TABLE old AS SELECT * FROM pets; SELECT * FROM old", "reads pets"],
    ["SELECT adopt($1); CALL feed(?)", "executes adopt, executes feed"],
    ["SELECT * FROM dbo.\uE000View WHERE \uE000", "reads dbo.\uE000View"],
  ])("%s", (sql, expected) => expect(accesses(sql)).toBe(expected));

  it("places an access at the last part of its name", () => {
    expect(scanAccesses("SELECT 1\nFROM dbo.Pet")).toEqual([
      { action: "reads", name: { schema: "dbo", name: "Pet" }, line: 2, column: 10 },
    ]);
  });
});

describe("parseSqlName", () => {
  it("reads a name that stands alone", () => {
    expect(parseSqlName(" shop.[dbo].[Pet ]]Read] ")).toEqual({ database: "shop", schema: "dbo", name: "Pet ]Read" });
    expect(parseSqlName("\uE000_Read")).toEqual({ name: "\uE000_Read" });
  });

  it.each(["", "SELECT 1", "dbo.Pet_Read @id", "[dbo"])("refuses %j", (text) => {
    expect(parseSqlName(text)).toBeUndefined();
  });
});
