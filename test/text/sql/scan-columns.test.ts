import fc from "fast-check";
import { expect, it } from "vitest";
import { scanColumns } from "../../../pipeline/text/sql/columns/scan-columns.ts";
import { scanAccesses } from "../../../pipeline/text/sql/scan-accesses.ts";
import { splitStatements } from "../../../pipeline/text/sql/split-statements.ts";
import { HOLE, tokenize } from "../../../pipeline/text/sql/tokenize.ts";

/** `A|B.x` is looked for in A, then in B; `?` says that it may come from elsewhere. */
function columnsIn(sql: string): string {
  const { mentions } = scanColumns(splitStatements(tokenize(sql, "any").tokens));
  const shown = mentions.map((it) => `${it.tables.map(({ name }) => name).join("|")}.${it.name}${it.open ? "?" : ""}`);
  return shown.toSorted().join(" ");
}

it.each([
  ["SELECT DISTINCT TOP (5) x, y z, w = v, COUNT(*) n FROM A GROUP BY u ORDER BY n, t DESC", "A.t A.u A.v A.x A.y"],
  ["SELECT CAST(x AS INT), CONVERT(DATE, y), CASE WHEN z = 1 THEN w END e FROM A", "A.w A.x A.y A.z"],
  ["SELECT CONVERT(NVARCHAR(MAX), x), CAST(y AS VARCHAR(MAX)), dbo.F(z) FROM A", "A.x A.y A.z"],
  ["SELECT ROW_NUMBER() OVER (PARTITION BY x ORDER BY y ROWS UNBOUNDED PRECEDING) FROM A", "A.x A.y"],
  ["SELECT x FROM A ORDER BY y OFFSET 0 ROWS FETCH NEXT @n ROWS ONLY", "A.x A.y"],
  ["SELECT x, Offset FROM A FOR XML PATH('a'), TYPE", "A.Offset A.x"],
  ["SELECT x FROM A UNION ALL SELECT y FROM B ORDER BY x", "A.x B.y"],
  ["SELECT dbo.A.x, b.y.value('.', 'int') FROM dbo.A, B b WHERE z IS NULL", "A.x A|B.z B.y"],
  ["SELECT 1 FROM A a LEFT JOIN (B b JOIN C c ON b.x = c.y) ON LEFT(a.z, 1) = ''", "A.z B.x C.y"],
  ["SELECT d.y FROM A a CROSS APPLY (SELECT a.x AS y FROM B WHERE z = 1) d", "A.x B|A.z"],
  ["SELECT 1 FROM A a WHERE EXISTS (SELECT 1 FROM B a WHERE a.x = 1)", "B.x"],
  ["SELECT x FROM A WHERE y IN (SELECT z FROM @ids)", "A.x A.y"],
  ["SELECT x, j.y FROM A CROSS APPLY OPENJSON(A.z) WITH (y INT) j", "A.x? A.z"],
  [`SELECT x FROM A a ${HOLE} WHERE a.y = 1`, "A.x? A.y"],
  ["WITH A AS (SELECT x AS y FROM B) SELECT y FROM A", "B.x"],
  ["INSERT A (x) OUTPUT inserted.y INTO B (z) SELECT w FROM C", "A.x A.y B.z C.w"],
  ["INSERT INTO A (x) VALUES (@x) RETURNING y", "A.x A.y"],
  ["UPDATE TOP (1) A WITH (ROWLOCK) SET x += y, @v = z WHERE w = 1", "A.w A.x A.y A.z"],
  ["UPDATE A SET x = b.y FROM A a JOIN B b ON 1 = 1", "A.x B.y"],
  ["DELETE a FROM A a JOIN B b ON b.x = a.y", "A.y B.x"],
  ["DELETE TOP (9) FROM A WHERE x = 1", "A.x"],
  ["MERGE INTO A AS t USING B s ON t.x = s.y WHEN MATCHED AND t.z = 1 THEN UPDATE SET w = s.v;", "A.w A.x A.z B.v B.y"],
  ["IF EXISTS (SELECT 1 FROM A WHERE x = 1) SET @v = (SELECT y FROM B)", "A.x B.y"],
  ["CREATE INDEX i ON A (x)", ""],
])("finds the columns of %s", (sql, expected) => expect(columnsIn(sql)).toBe(expected));

it.each([
  ["EXEC p", { positional: 0, named: [] }],
  ["EXEC @r = p 1, N'a', @c = @d OUTPUT WITH RECOMPILE", { positional: 2, named: ["@c"] }],
  ["p @a, {0}, ?", { positional: 3, named: [] }],
  [`EXEC p ${HOLE}, ${HOLE}`, { positional: 2, named: [] }],
  [`EXEC p @a = ${HOLE}`, { positional: 0, named: ["@a"] }],
  [`EXEC p ${HOLE}`, undefined],
  [`EXEC p @a = 1 ${HOLE}`, undefined],
  [`EXEC p @a = 1, ${HOLE}`, undefined],
])("reads the arguments of %s", (sql, expected) => {
  expect(scanAccesses(sql).map(({ given }) => given)).toEqual([expected]);
});

it("names only what the text holds, however broken or deep it is", () => {
  const parts = "SELECT FROM WITH AS JOIN ON UPDATE SET MERGE USING WHEN MATCHED INSERT INTO DELETE TOP ( ) , . * = x";
  const texts = fc.array(fc.constantFrom(...parts.split(" ")), { maxLength: 40 }).map((each) => each.join(" "));
  fc.assert(
    fc.property(texts, (sql) => !/\.(?!x|MATCHED)/.test(columnsIn(sql))),
    { seed: 1 },
  );
  expect(columnsIn(`SELECT x FROM A WHERE ${"(SELECT 1 FROM (".repeat(2000)}`)).toBe("A.x");
});
