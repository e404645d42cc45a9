import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { buildFolder } from "../support/build-folder.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { publishEstate } from "../support/publish-estate.ts";
import { SMALL_STACK } from "../support/small-stack.ts";
import { runs } from "./arbitraries.ts";

const project = (body: string) => `<Project Sdk="Microsoft.NET.Sdk">${body}</Project>`;
const REFERENCE = '<ItemGroup><ProjectReference Include="../Data/Data.csproj" /></ItemGroup>';

/** What each file may hold. Most choices change what the names of another file mean. */
const VERSIONS: Record<string, string[]> = {
  "shop/Api/Api.csproj": [
    project(REFERENCE),
    project(""),
    project(`${REFERENCE}<PropertyGroup><DefineConstants>FAST</DefineConstants></PropertyGroup>`),
  ],
  "shop/Api/Pets.cs": [
    'class PetsController : ControllerBase {\n[HttpGet("pets")] public void Get(Store s) {\n#if FAST\ns.Peek();\n#endif\ns.Read(1); } }',
    'class PetsController : ControllerBase { [HttpPost("pets")] public void Get(Store s) { s.Read("a"); s.Peek(); } }',
  ],
  "shop/Api/More.cs": ["static class More { public static void Peek(this Store s) {} }", "class Store { void Read( }"],
  "shop/Data/Data.csproj": [project("")],
  "shop/Data/Store.cs": [
    'public class Store : Base { SqlConnection db; public void Read(long id) { db.Query("EXEC " + Name); } }',
    "\npublic class Store { public void Read(int id) {} public void Read(string id) {} public void Peek() {} }",
  ],
  "shop/Data/Base.cs": ["Read", "Gone"].map((it) => `public class Base { public const string Name = "Pet_${it}"; }`),
  "shop/db/1.sql": ["CREATE PROC Pet_Read AS SELECT Id FROM Pet", "CREATE PROC Pet_Gone AS DELETE Pet"],
  "shop/db/2.sql": ["CREATE TABLE Pet (Id int)", "DROP PROC Pet_Read"],
  "shop/web/tsconfig.json": ["a", "b"].map((it) => `{ "compilerOptions": { "paths": { "url": ["./${it}.ts"] } } }`),
  "shop/web/a.ts": ['export const URL = "/pets";', 'export { URL } from "./b";'],
  "shop/web/b.ts": ['export const URL = "/vets";'],
  // Most of its project, so that edits to the rest are bound as a patch.
  "shop/web/c.ts": [`export {}; ${"// ballast\n".repeat(50)}`],
  "shop/web/main.ts": [
    'import { URL } from "url";\nfetch(URL);',
    'import { URL } from "./a";\nfetch(URL, { method: "POST" });',
  ],
  "shop/.gitignore": ["", "Base.cs"],
};
const SCRIPTS = /\/web\//;

// A build that must start the compiler costs ten of those that need not.
test.each([
  ["C# and SQL", Object.keys(VERSIONS).filter((key) => !SCRIPTS.test(key)), 2, 4],
  ["every language", Object.keys(VERSIONS), 1, 2],
])(
  "after any series of changes to %s, a build with one cache gives the cold build's bytes",
  async (_, keys, count, length) => {
    const key = fc.constantFrom(...keys);
    const change = fc.record({ key, kind: fc.constantFrom("write", "write", "delete", "rename"), version: fc.nat(5) });
    const series = fc.array(fc.array(change, { minLength: 1, maxLength: 3 }), { minLength: length, maxLength: length });
    const same = fc.asyncProperty(fc.noBias(series), async (steps) => {
      const [root, out] = [folderOf(), folderOf()];
      const files = new Map([...keys.map((it) => [it, VERSIONS[it][0]] as const), ["shop/0.sql", "SELECT 1"]]);
      const build = () => {
        rmSync(root, { recursive: true });
        mkdirSync(root);
        writeFiles(root, Object.fromEntries(files));
        return buildFolder(root, join(out, "warm"));
      };
      await build();
      for (const [index, changes] of steps.entries()) {
        for (const { key: path, kind, version } of changes) {
          const text = files.get(path);
          if (kind === "write") files.set(path, VERSIONS[path][version % VERSIONS[path].length]);
          else files.delete(path);
          if (kind === "rename" && text !== undefined) files.set(path.replace(/[^/]+$/, "Old$&"), text);
        }
        const warm = await build();
        // A stale entry stays stale, so every other step is compared.
        if ((steps.length - index) % 2 === 1) expect(warm.files).toEqual((await buildFolder(root, folderOf())).files);
      }
    });
    await fc.assert(same, { ...runs(count), endOnFailure: true });
  },
);

test("a trace down from one symbol reaches another exactly where a trace up from that one reaches it", async () => {
  const call = fc.tuple(fc.nat(5), fc.nat(5), fc.constantFrom("F#();", "job#.Run();", "saved.Run();"));
  const agree = fc.asyncProperty(fc.array(call, { minLength: 6, maxLength: 10 }), async (calls) => {
    const numbers = [0, 1, 2, 3, 4, 5];
    const body = (from: number) => calls.flatMap(([a, b, code]) => (a === from ? code.replace("#", String(b)) : []));
    const source = `interface IJob { void Run(); }
      ${numbers.map((n) => `class Job${n} : IJob { public void Run() { All.F${n}(); } }`).join("\n")}
      static class All { static IJob saved; static Store store;
      ${numbers.map((n) => `static Job${n} job${n}; public static void F${n}() { ${body(n).join(" ")} ${n === 0 ? "store.SaveOrder();" : ""} }`).join("\n")} }`;
    const host = await openHost(await publishEstate({ ...SMALL_STACK, "api/Jobs.cs": source }));
    const { id, kind, name } = await host.snapshot.columns("symbols", ["id", "kind", "name"]);
    // As an anchor, an interface's method stands for its implementations too.
    const ids = Array.from(id).filter(
      (_, at) => /method|function|route|procedure/.test(kind[at]) && name[at] !== "IJob.Run",
    );
    const pairs = async (up: boolean) => {
      const found: string[] = [];
      for (const anchor of ids) {
        for (const node of (await runQuery("trace", { anchor, up, limit: 0 }, host)).nodes) {
          const ends = up ? [node.id, anchor] : [anchor, node.id];
          if (node.id !== anchor && ids.includes(node.id)) found.push(`${ends.join(" to ")}: ${node.confidence}`);
        }
      }
      return found.toSorted();
    };
    const down = await pairs(false);
    expect(down.length).toBeGreaterThan(ids.length);
    expect(await pairs(true)).toEqual(down);
  });
  await fc.assert(agree, { ...runs(2), endOnFailure: true });
});
