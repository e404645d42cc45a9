const times = (count: number, make: (index: number) => string, between = "\n") =>
  Array.from({ length: count }, (_, index) => make(index)).join(between);
const nested = (open: string, inner: string, close: string, depth = 20_000) =>
  open.repeat(depth) + inner + close.repeat(depth);
const project = (body: string) => `<Project Sdk="Microsoft.NET.Sdk">${body}</Project>`;
const spec = (frontmatter: string, body = "") => `---\nkind: spec\n${frontmatter}\n---\n${body}\n`;
const DEEP_JSON = nested('{"a":[', "1", "]}");

/** Files that are small, or just too large, and would each take unbounded time, memory or stack. */
export const OVERSIZED: Record<string, Record<string, string>> = {
  size: {
    "Large.cs": " ".repeat(5 * 2 ** 20 + 1),
    "large.sql": " ".repeat(32 * 2 ** 20 + 1),
    "docs/specs/large.md": " ".repeat(2 ** 20 + 1),
  },
  folders: { [`${"a/".repeat(101)}A.cs`]: "class A {}" },
  csharp: {
    "Deep.cs": `class Deep { int A() => ${nested("(", "1", ")")}; }`,
    "Chain.cs": `class Chain { string A() => ${times(20_000, () => '"a"', " + ")}; }`,
    "Within.cs": `class Within { void Kept(SqlConnection db, string a) { db.Query(a${".Trim()".repeat(200)});
${times(400, (at) => `if (a == "${at}") return;`, " else ")} else Kept(db, a); } }`,
    "Generic.cs": `class Generic { ${nested("List<", "int", ">")} a; }`,
    "Conditions.cs": `#if ${nested("(", "A", ")")}\nclass Conditions {}\n#endif`,
    "Deep.razor": nested("@if (a) {<p>", "", "</p>}"),
  },
  scripts: {
    "deep.ts": `export const a = ${nested("[", "1", "]")};`,
    "chain.ts": `export const a = ${times(20_000, () => '"a"', " + ")};`,
    "calls.ts": `export function f(a) { return a${".b()".repeat(1200)}; }`,
    "choices.ts": `export function g(a) { ${times(2000, (at) => `if (a === ${at}) fetch("/a");`, " else ")} }`,
    "within.ts": `export function within(a) {
${times(950, (at) => `if (a === ${at}) return;`, " else ")} else fetch("/a");
fetch(a${".trim()".repeat(450)}); fetch(${times(4000, () => '"a"', " + ")}); return ${nested("[", "1", "]", 900)}; }`,
    "Deep.vue": `<template>${nested("<div>", "", "</div>", 3000)}</template>`,
  },
  sql: {
    "deep.sql": `CREATE TABLE Pet (Id int)\nGO\nCREATE PROC Deep AS ${nested("IF 1 = 1 BEGIN ", "SELECT 1", " END", 3000)}
GO\nCREATE VIEW Deeper AS ${nested("SELECT Id FROM (", "SELECT Id FROM Pet", ") a", 3000)}`,
    "growing.sql": `CREATE PROC Grow AS DECLARE @s nvarchar(max) = 'SELECT 1 FROM Pet '
${times(60, () => "SET @s = @s + @s")}\nEXEC (@s)`,
  },
  json: {
    "package.json": `{ "exports": ${DEEP_JSON} }`,
    "tsconfig.json": '{ "extends": "./tsconfig.0.json" }',
    "appsettings.json": DEEP_JSON,
    ".island-slices.json": DEEP_JSON,
    "main.ts": "export {};",
    ...Object.fromEntries(
      Array.from({ length: 50 }, (_, at) => [
        `tsconfig.${at}.json`,
        JSON.stringify({ extends: [`./tsconfig.${at + 1}.json`, `./tsconfig.${at + 1}`] }),
      ]),
    ),
  },
  xml: {
    "deep/Deep.csproj": project(nested("<Choose>", "", "</Choose>")),
    "deep/Deep.sqlproj": project(nested("<Choose>", "", "</Choose>")),
    "doubling/Doubling.csproj": project(`<PropertyGroup><A>a</A>${times(60, () => "<A>$(A)$(A)</A>")}</PropertyGroup>`),
    "condition/Condition.csproj": project(`<PropertyGroup Condition="${nested("(", "true", ")")}" />`),
    "entities/Entities.csproj": `<!DOCTYPE p [<!ENTITY e0 "aaaaaaaa">
${times(30, (at) => `<!ENTITY e${at + 1} "&e${at};&e${at};&e${at};">`)}]>${project("<A>&e30;</A>")}`,
    "glob/Glob.csproj": project(`<ItemGroup><Compile Remove="${"*a".repeat(40)}*b" /></ItemGroup>`),
    [`glob/${"a".repeat(200)}.cs`]: "class Kept {}",
  },
  documents: {
    "docs/specs/quotes.md": spec("id: quotes", `${"> ".repeat(200_000)}a`),
    "docs/specs/lists.md": spec(
      "id: lists",
      times(700, (at) => `${"  ".repeat(at)}- a`),
    ),
    "docs/specs/yaml.md": spec(`tags: ${nested("[", "", "]", 5000)}`),
    "docs/specs/aliases.md": spec(`a0: &a0 [a]\n${times(40, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}`),
  },
  imports: {
    "api/deep.json": `{ "openapi": "3.0.0", "paths": ${DEEP_JSON} }`,
    "api/deep.yaml": `openapi: 3.0.0\npaths: ${nested("[", "", "]", 5000)}`,
  },
  templates: {
    "Grow.cs": `class Grow { void Run(SqlConnection db, string b) { var s = "SELECT 1 FROM Pet ";
${times(60, () => "s = s + s;")} db.Query(s); }
void Swap(SqlConnection db) { var s = "aaaaaaaa"; ${times(8, () => 's = s.Replace("a", s);')} db.Query(s); }
void Format(SqlConnection db) { var s = "{0}{0}{0}{0}"; ${times(8, () => "s = string.Format(s, s);")} db.Query(s); } }`,
    "grow.ts": `export function double() { let s = "/a"; ${times(60, () => "s = `${s}${s}`;")} fetch(s); }
export function swap() { let s = "/aaaaaaaa"; ${times(8, () => 's = s.replaceAll("a", s);')} fetch(s); }
export function join() { let s = "/a"; ${times(8, () => "s = [s, s, s, s].join(s);")} fetch(s); }
export function repeat() { fetch("/a".repeat(1e9).padEnd(1e9)); }
export function branch(on) { let s = "/a"; ${times(60, (at) => `if (on[${at}]) s += "/${at}";`)} fetch(s); }`,
  },
};
