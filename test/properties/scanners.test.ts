import fc from "fast-check";
import { expect, test } from "vitest";
import { compileGlob } from "../../pipeline/docs/corpus/compile-glob.ts";
import { parseDocument } from "../../pipeline/docs/corpus/parse-document.ts";
import { readGlossary, readTermMap } from "../../pipeline/docs/corpus/read-terms.ts";
import { matchPaths } from "../../pipeline/graph/match-paths.ts";
import { openHost } from "../../pipeline/host/open-host.ts";
import { resolveAnchor } from "../../pipeline/query/anchor/resolve-anchor.ts";
import { listFiles } from "../../pipeline/sources/list-files.ts";
import { readProjects } from "../../pipeline/stages/extract/csharp/read-projects.ts";
import { readGraphify } from "../../pipeline/stages/extract/imports/graphify/read-graphify.ts";
import { readOpenApi } from "../../pipeline/stages/extract/imports/openapi/read-openapi.ts";
import { run as readRazor } from "../../pipeline/stages/extract/razor/worker-entry.ts";
import { readScript } from "../../pipeline/stages/extract/sql/read-script.ts";
import { scanImports } from "../../pipeline/stages/extract/typescript/projects/scan-imports.ts";
import { codeOwners } from "../../pipeline/stages/learning/code-owners.ts";
import { readLogLines } from "../../pipeline/text/logs/read-log-lines.ts";
import { scanNames } from "../../pipeline/text/scan-names.ts";
import { scanPrisma } from "../../pipeline/text/scan-prisma.ts";
import { scanRegions } from "../../pipeline/text/scan-regions.ts";
import { scanAccesses } from "../../pipeline/text/sql/scan-accesses.ts";
import { UserError } from "../../schemas/user-error.ts";
import { Language } from "../../schemas/vocabulary.ts";
import { estateOf } from "../support/estate.ts";
import { publishEstate } from "../support/publish-estate.ts";
import { SMALL_STACK } from "../support/small-stack.ts";
import { runs, textLike } from "./arbitraries.ts";

const SQL = `CREATE TABLE [dbo].[Pet] (Id int IDENTITY(1,1), Owner int REFERENCES dbo.Owner (Id)) -- note
GO
CREATE OR ALTER PROC dbo.Pet_Read @Id int = 1 OUTPUT AS BEGIN TRY /* a /* b */ */
  DECLARE @s nvarchar(max) = N'SELECT * FROM ' + QUOTENAME(@t); EXEC (@s);
  WITH c AS (SELECT p.Id FROM Pet p JOIN "Owner" o ON o.Id = p.Owner) MERGE Pet USING c ON 1 = 1 WHEN MATCHED THEN DELETE;
END TRY BEGIN CATCH EXEC sp_rename 'a.b', 'c', 'COLUMN' END CATCH`;
const RAZOR = `@page "/pets/{Id:int}"
@inject IStore Store
@* note *@ <Card Title="@($"{Id}")" @onclick="() => Save(1)" @bind-Value="name">a@b.c @@ <!-- x --></Card>
@if (pets is { Count: > 0 }) { @foreach (var p in pets) { <li>@p.Name</li> } } else { @:none
}
@section Head { <text>@await Html.PartialAsync("_A")</text> }
@code { string name = @"a""b"; void Save(int n) { Store.Save(n); } }`;
const SCRIPT = `import a, { b as c } from "./a"; export * from './b'; // require("no")
const d = await import(\`./c\`), e = require("d"), f = /["'/]/g, g = \`a \${h(\`\${"}"}\`)}\`; /* x */ <p title="it's">{i}</p>`;
const PRISMA = `datasource db { provider = "sqlserver" url = env("URL") }
model Pet { // note
  id Int @id @map("Id")
  owner Owner? @relation(fields: [ownerId], references: [id])
  @@map("pets") @@schema("dbo")
}`;
const LOG = `2030-01-01 10:00:00.123 +01:00 [ERR] Order 12 failed
System.Exception: no
   at Shop.Orders.<Find>d__3.MoveNext() in C:\\src\\Orders.cs:line 12
    at async load (file:///app/src/a.js:10:5)
{"@t":"2030-01-01T00:00:00Z","@mt":"Order {Id}","@x":"at A.B()","time":1893456000000,"err":{"stack":"at f (a.js:1:1)"}}`;
const SPEC = `---
id: totals
kind: spec
applies_to: &all ["src/**", 'a b']
tags: *all
last_reviewed: 2030-01-31
---
# Totals
> - quoted [link](../src/a.ts) \`src/b.ts\`

**Basket**: what is priced.

Status
======
\`\`\`yaml term-map
entries:
  - { term: Basket, definition: "x" }
\`\`\`
[ref]: a.md`;
const PROJECT = `<?xml version="1.0"?><!DOCTYPE p [<!ENTITY e "x">]><Project Sdk="Microsoft.NET.Sdk"><!-- a -->
<PropertyGroup Condition="'$(A)' != '' and !(Exists('b') or $(A.StartsWith('c')))"><A>$(A);&e;<![CDATA[x]]></A></PropertyGroup>
<Import Project="..\\a.props" /><ItemGroup><Compile Remove="Old\\**;*.g.cs" /><Using Include="A.B" /></ItemGroup></Project>`;
const OPENAPI = [
  `openapi: 3.0.0\nservers: [{ url: "https://{h}/v1", variables: { h: { default: a } } }]\nx: &x { operationId: a }
paths:\n  /pets/{id}:\n    get: { <<: *x }\n  /again: { $ref: "#/paths/~1pets~1%7Bid%7D" }`,
  '{ "swagger": "2.0", "basePath": "/v1", "paths": { "/a": { "get": { "tags": ["a"] } }, "/b": { "$ref": "b.json#/c" } } }',
];
const GRAPH = `{ "nodes": [{ "id": "a", "label": "a()", "source_file": "a.py", "source_location": "L1" }, { "data": { "id": 2 } }],
  "links": [{ "source": "a", "target": 2, "relation": "calls", "confidence": "EXTRACTED" }] }`;
const PATTERNS = "# a\n/src/**/*.{ts,tsx} @a/b\n!docs\\ x/[a-c]?.md\n[Section] @c\n+(a|b)/";

const linesIn = (text: string) => text.split("\n").length;
const holds = (texts: fc.Arbitrary<string>, check: (text: string) => unknown, count = 300) =>
  fc.assert(
    fc.property(texts, (text) => void check(text)),
    runs(count),
  );

/** Every line that the result names, at any depth, is one of the text. */
function expectPlacedIn(text: string, result: unknown) {
  const lines = Array.from(JSON.stringify(result).matchAll(/"(?:line|endLine)":(-?\d+)/g), ([, line]) => Number(line));
  expect(lines.filter((line) => line < 1 || line > linesIn(text))).toEqual([]);
}

function orRefusal<Result>(read: () => Result): Result | "refused" {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return "refused";
    throw error;
  }
}

test.each([
  ["T-SQL", SQL, (text) => [readScript(text), scanAccesses(text)]],
  ["Razor", RAZOR, (text) => readRazor({ text })],
  ["Prisma", PRISMA, scanPrisma],
  ["a project file", PROJECT, (text) => readProjects(estateOf({ "a/A.csproj": text, "a/A.cs": "" })).diagnostics],
])("anything read as %s gives a result whose places lie in the text", (_, sample, read) => {
  holds(textLike(sample), (text) => expectPlacedIn(text, read(text)));
});

test("any log gives plain data, the same each time", () => {
  const read = (text: string) => [...readLogLines(text.split("\n"))];
  expect(read(LOG).length).toBeGreaterThan(3);
  holds(textLike(LOG), (text) => expect(JSON.parse(JSON.stringify(read(text)))).toEqual(read(text)));
});

test("in every language, regions are in order and apart, and names are where they are said to be", () => {
  const language = fc.oneof(
    fc.constantFrom<Language>("csharp", "razor", "typescript", "sql", "vue"),
    fc.constantFrom(...Language.options),
  );
  const placed = fc.property(textLike(SQL, RAZOR, SCRIPT), language, (text, name) => {
    const bounds = [0, ...scanRegions(text, name).flatMap(({ start, end }) => [start, end]), text.length];
    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    const lines = text.split("\n");
    const mentions = scanNames(text, name, /\w+/g, () => true);
    expect(mentions.filter(({ word, line, column }) => !lines[line - 1].startsWith(word, column - 1))).toEqual([]);
  });
  fc.assert(placed, runs(500));
});

test("a script's imports are strings, each once", () => {
  holds(textLike(SCRIPT), (text) => {
    for (const path of ["a.tsx", "a.vue"]) {
      const found = scanImports(path, text);
      expect([...new Set(found.map(String))]).toEqual(found);
    }
  });
});

test("any Markdown, with any frontmatter, gives sections and problems that lie in it", () => {
  const slice = { name: "a", repo: "a", path: "", sourceGlobs: [] };
  holds(textLike(SPEC), (text) => {
    const file = { repo: "a", path: "docs/a.md", text };
    const { sections, problem } = parseDocument({ ...file, role: "document", slice, adapter: null, kind: "spec" });
    expectPlacedIn(text, [sections(), problem, readTermMap(file).problems, readGlossary(text)]);
  });
});

test.each([
  ["OpenAPI", OPENAPI, readOpenApi],
  ["Graphify", [GRAPH], readGraphify],
])("any %s import is read or refused with a cause", (_, samples, read) => {
  const outcomes = new Set<boolean>();
  holds(textLike(...samples), (text) => {
    const file = { repo: "a", name: "api", size: text.length, text: () => text, beside: () => undefined };
    outcomes.add(orRefusal(() => read(file)) === "refused");
  });
  expect(outcomes.size).toBe(2);
});

test("a spec's glob matches what the same pattern would as a regular expression", () => {
  const made = (...pieces: string[]) =>
    fc.array(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const agrees = fc.property(made("a", "b", "*", "?", "**"), made("a", "b"), (...both) => {
    const [glob, path] = both.map((names) => names.map((name) => name.join("")).join("/"));
    const meaning = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
    const pattern = glob.replace(/(?<=^|\/)\*\*\/|\*\*|[*?]/g, (it) => meaning[it]);
    expect(compileGlob(glob)(path)).toBe(new RegExp(`^${pattern}$`).test(path));
  });
  fc.assert(agrees, runs(500));
});

test("any pattern of the configuration, .gitignore or CODEOWNERS decides, or is refused with a cause", () => {
  holds(textLike(PATTERNS), (text) => {
    const path = "src/a.ts";
    expect(orRefusal(() => matchPaths(text.split("\n"))({ repo: "a", path }))).toBeOneOf([true, false, "refused"]);
    const owner = codeOwners({ codeowners: { path: "CODEOWNERS", text, prefix: "" } }, [])(path);
    expect(owner ?? "").toBeTypeOf("string");
    const entry = (name: string) => ({ name, kind: "file" as const, size: () => 1, read: () => Buffer.from(text) });
    const repo = { name: "a", folder: "a", commit: null, submodules: [] };
    const { files } = listFiles(repo, () => [".gitignore", "a.ts", "kept.ts"].map(entry), ["kept.ts"], new Set());
    expect(files.map((file) => file.path)).toContain("kept.ts");
  });
});

test("any anchor names symbols, or is refused with a cause", async () => {
  const { snapshot } = await openHost(await publishEstate(SMALL_STACK));
  const anchors = textLike(
    "POST /orders",
    "[dbo].[Order]",
    "Store.SaveOrder()",
    "api/Shop.cs:7",
    "/order?a=%20",
    "sql db dbo/User#",
  );
  const outcomes = new Set<boolean>();
  const ends = fc.asyncProperty(anchors, async (anchor) => {
    const outcome = await resolveAnchor(snapshot, anchor, undefined).catch((error: unknown) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(UserError);
    outcomes.add(outcome instanceof Error);
  });
  await fc.assert(ends, runs(300));
  expect(outcomes.size).toBe(2);
});
