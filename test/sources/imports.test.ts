import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { givenImports } from "../../pipeline/cli/given-imports.ts";
import { writeConfig } from "../../pipeline/cli/write-config.ts";
import { digestGraphInputs } from "../../pipeline/reuse/digest-inputs.ts";
import { findImports } from "../../pipeline/sources/imports/find-imports.ts";
import { refreshGraphify } from "../../pipeline/sources/imports/refresh-graphify.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { Config } from "../../schemas/config.ts";
import { estateOfFolders } from "../support/estate.ts";
import { folderOf, writeFiles } from "../support/folders.ts";

test("configured imports are found by glob, ignored or not, and never outside their repository", () => {
  const root = folderOf({
    "api/.gitignore": "run logs\n",
    "api/run logs/é.log": Buffer.from("\uFEFFone\r\ntwo", "utf16le"),
    "api/run logs/old/b.log": "b",
    "api/run logs/notes.txt": "",
    "api/node_modules/x/c.log": "",
    "api/.git/config": "",
    "elsewhere/d.log": "",
  });
  symlinkSync(join(root, "elsewhere"), join(root, "api/linked"), "junction");
  const paths = ["**/*.log", "run logs\\é.log", "linked/d.log", "linked/*.log", ".git/config", "none/*.log"];
  const config = Config.parse({
    imports: [...paths.map((path) => ({ kind: "logs", path })), { repo: "web", kind: "scip", path: "index.scip" }],
  });
  const { imports, missingImports } = findImports([{ name: "api", folder: join(root, "api") }], config);

  expect(imports.map((file) => [file.name, file.text()])).toEqual([
    ["run logs/old/b.log", "b"],
    ["run logs/é.log", "one\ntwo"],
  ]);
  expect(missingImports.map(({ name, cause }) => `${name}: ${cause}`)).toEqual([
    "index.scip: No repository has that name.",
    ".git/config: It is not a plain file inside the repository.",
    "linked/*.log: No such file.",
    "linked/d.log: It is not a plain file inside the repository.",
    "none/*.log: No such file.",
  ]);
  const near = ["..\\é.log", "../../../elsewhere/d.log", "../../linked/d.log", join(root, "elsewhere/d.log")];
  expect(near.map((path) => imports[0].beside(path)?.name)).toEqual([
    "run logs/é.log",
    undefined,
    undefined,
    undefined,
  ]);
  for (const path of ["../x", "/x", "C:\\x", "a/../../x"]) {
    expect(Config.safeParse({ imports: [{ kind: "logs", path }] }).success).toBe(false);
  }
  const takesProject = (kind) => Config.safeParse({ imports: [{ kind, path: "a", project: "Api" }] }).success;
  expect(["openapi", "scip"].map(takesProject)).toEqual([true, false]);
});

test("a flag's file may lie anywhere, and only its base name is kept", () => {
  const root = folderOf({ "api/a=b.log": "1", "web/x.ts": "", "var/app.log": "2" });
  const repos = locateRepos(["api", "web"], root);
  const given = givenImports({ logs: [join(root, "api/a=b.log"), `web=${join(root, "var/app.log")}`] }, repos);

  const { imports } = findImports(repos, {}, given);
  expect(imports.map(({ repo, name }) => `${repo} ${name}`)).toEqual(["api a=b.log", "web app.log"]);
  expect(imports[1].beside("../web/x.ts")).toBeUndefined();
  expect(() => givenImports({ logs: [join(root, "var/app.log")] }, repos)).toThrow("lies in none of the repositories");
  expect(() => givenImports({ scip: ["wbe=index.scip"] }, repos)).toThrow("unknown repository wbe");
});

test("the nightly digest follows a document's references, and nothing else beside it", async () => {
  const folder = folderOf({
    "openapi.yaml": "paths:\n  /a:\n    $ref: parts/a%20b.json#/get\n",
    "parts/a b.json": '{ "$ref": "../deep.yaml" }',
    "deep.yaml": "$ref: 'openapi.yaml'",
  });
  const config = { imports: [{ kind: "openapi", path: "openapi.yaml" }] };
  const digestWith = async (files) => {
    writeFiles(folder, files);
    return digestGraphInputs({ config }, await estateOfFolders([folder], config));
  };
  const first = await digestWith({});
  expect(await digestWith({ "parts/other.json": "{}" })).toBe(first);
  expect(await digestWith({ "deep.yaml": "get: {}" })).not.toBe(first);
});

test("init lists what could be imported, also where there is no other source", async () => {
  const names = [
    "a.py",
    "index.scip",
    "graphify-out/graph.json",
    "docs/v1.swagger.yml",
    "graph.json",
    "obj/openapi.json",
  ];
  const root = folderOf(Object.fromEntries(names.map((name) => [`py/${name}`, "x"])));
  await writeConfig(join(root, "throughline.json"), [join(root, "py")]);
  expect(readFileSync(join(root, "throughline.json"), "utf8").match(/"kind.*"/g)).toEqual([
    '"kind": "scip", "path": "index.scip"',
    '"kind": "graphify", "path": "graphify-out/graph.json"',
    '"kind": "openapi", "path": "docs/v1.swagger.yml"',
  ]);
});

test("graphify runs only from an absolute PATH entry, without our secrets, and a failure is a warning", async () => {
  const program = `#!${process.execPath}
const fs = require("node:fs");
if (process.env.FAIL) { console.error("no parser"); process.exit(3); }
fs.mkdirSync("graphify-out");
fs.writeFileSync("graphify-out/graph.json", JSON.stringify([process.argv.slice(2), process.env.THROUGHLINE_GIT_TOKEN]));`;
  const root = folderOf({ "bin/graphify": program, "py/app/graphify": program, "py/other.json": "{}" });
  for (const path of ["bin/graphify", "py/app/graphify"]) chmodSync(join(root, path), 0o755);
  const repos = [{ name: "py", folder: join(root, "py") }];
  const refresh = (path, environment) =>
    refreshGraphify(repos, { config: { imports: [{ kind: "graphify", path }] } }, environment);
  const [graph, PATH] = ["app/graphify-out/graph.json", join(root, "bin")];

  expect(await refresh(graph, { PATH: "." })).toEqual([`${graph} of py was not refreshed. graphify is not installed.`]);
  expect(await refresh(graph, { PATH, THROUGHLINE_GIT_TOKEN: "x" })).toEqual([]);
  expect(readFileSync(join(root, "py", graph), "utf8")).toBe('[["update","."],null]');
  expect(await refresh(graph, { PATH, FAIL: "1" })).toEqual([
    `${graph} of py was not refreshed. graphify failed with 3: "no parser". The file that is there was used.`,
  ]);
  expect(await refresh("other.json", { PATH })).toEqual([expect.stringContaining("Only a graphify-out/graph.json")]);
  await expect(refreshGraphify(repos, { config: {} }, { PATH })).rejects.toThrow("no graph to refresh");
});
