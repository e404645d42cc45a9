import { expect, test } from "vitest";
import type { RunJob } from "../../../../pipeline/stages/extract/job.ts";
import { extractScripts } from "../../../../pipeline/stages/extract/typescript/extract-scripts.ts";
import { estateOf, runJob } from "../../../support/estate.ts";
import { calls, declaration, print, scripts } from "./scripts.ts";

const json = JSON.stringify;

test("an alias in a referenced tsconfig resolves through its second target", async () => {
  const bound = await scripts({
    "web/tsconfig.json": json({ references: [{ path: "./config/tsconfig.app.json" }] }),
    "web/config/tsconfig.app.json": `{ // comment\n "extends": "../tsconfig.base", }`,
    "web/tsconfig.base.json": json({ compilerOptions: { paths: { "@/*": ["./gone/*", "./src/*"] } } }),
    "web/src/pets.ts": "export function load() {}",
    "web/pets.ts": "export function load() {}",
    "web/src/main.ts": `import { load } from "@/pets"; export const main = () => load();`,
  });
  expect(calls(bound)).toEqual(["main calls web src/pets.ts/load()."]);
});

test("callers land on the declaration behind barrels", async () => {
  const bound = await scripts({
    "web/lib/a.ts": "export function a() {} export function b() {}",
    "web/lib/c.ts": "export default function () {}",
    "web/lib/index.ts": `export { a as b } from "./a.js"; export { default } from "./c"; export * as all from "./a";`,
    "web/lib/main.ts": `import c, { b, all } from "./";
      export async function main() { b(); c(); all.b(); (await import("./a")).a(); }`,
  });
  expect(calls(bound)).toEqual([
    "main calls web lib/a.ts/a().",
    "main calls web lib/c.ts/default().",
    "main calls web lib/a.ts/b().",
    "main calls web lib/a.ts/a().",
  ]);
  expect(declaration(bound, "lib/index.ts").exports).toEqual({
    all: "ts web lib/a.ts/",
    b: "ts web lib/a.ts/a().",
    default: "ts web lib/c.ts/default().",
  });
  expect(bound.files.find(({ file }) => file === "web/lib/index.ts")?.uses.map(({ target }) => target)).toEqual([
    "ts web lib/a.ts/a().",
    "ts web lib/c.ts/default().",
    "ts web lib/a.ts/",
  ]);
});

test("packages of a workspace and of another repository lead to their unbuilt sources", async () => {
  const bound = await scripts({
    "kit/package.json": json({ name: "@shop/kit", main: "dist/cjs/main.js" }),
    "kit/src/main.ts": "export function price() {}",
    "web/ui/package.json": json({ name: "ui", exports: { "./parts/*": { types: "./dist/widgets/*.d.ts" } } }),
    "web/ui/src/widgets/button.ts": "export function press() {}",
    "web/app/package.json": json({ name: "express", dependencies: { express: "5", ui: "workspace:*" } }),
    "web/app/index.ts": `import { price } from "@shop/kit"; import { press } from "ui/parts/button";
      import express from "express"; export default function main() { price(); press(); express(); }`,
  });
  expect(calls(bound)).toEqual([
    "main calls kit src/main.ts/price().",
    "main calls web ui/src/widgets/button.ts/press().",
  ]);
  expect(
    bound.projects.map(({ key, references, packages, entryFiles }) => [key, references, packages, entryFiles]),
  ).toEqual([
    ["kit/kit", [], [], ["kit/src/main.ts"]],
    ["web/app", ["kit/kit", "web/ui"], ["express"], ["web/app/index.ts"]],
    ["web/ui", [], [], ["web/ui/src/widgets/button.ts"]],
  ]);
});

test("a submodule stands for its sibling repository, whose files keep their own aliases", async () => {
  const estate = estateOf({
    "web/tsconfig.json": json({ compilerOptions: { paths: { "core/*": ["shared/src/*"], "~/*": ["*"] } } }),
    "web/store.ts": "export class Store { save() {} }",
    "web/main.ts": `import { store } from "core/index"; export const main = () => store.save();`,
    "core/tsconfig.json": json({ compilerOptions: { paths: { "~/*": ["src/*"] } } }),
    "core/src/index.ts": `import { Store } from "~/store"; export const store = new Store();`,
    "core/src/store.ts": "export class Store { save() {} }",
  });
  const repos = estate.repos.map((it) =>
    it.name === "web" ? { ...it, submodules: [{ path: "shared", repo: "core" }] } : it,
  );
  expect(calls(await extractScripts({ ...estate, repos }, runJob))).toEqual([
    "main calls core src/store.ts/Store#save().",
  ]);
});

test("CommonJS exports bind in each of their forms", async () => {
  const bound = await scripts({
    "api/a.js": "exports.one = function () {}; function two() {} module.exports.two = two;",
    "api/b.js": "function three() {} module.exports = { three, four() {} };",
    "api/c.js": "module.exports = () => {};",
    "api/d.js": "function Old() {} Old.prototype.six = function () {}; module.exports = Old;",
    "api/main.js": `const a = require("./a"), { three } = require("./b"), five = require("./c"), Old = require("./d");
      function main() { a.one(); a.two(); three(); require("./b").four(); five(); new Old().six(); }`,
    "api/typed.ts": `const a = require("./a"); const { two } = require("./a"); export function typed() { a.one(); two(); }`,
  });
  expect(calls(bound)).toEqual([
    "main calls api a.js/one().",
    "main calls api a.js/two().",
    "main calls api b.js/three().",
    "main calls api b.js/default.four().",
    "main calls api c.js/default().",
    "main calls api d.js/Old().six().",
    "typed calls api a.js/one().",
    "typed calls api a.js/two().",
  ]);
  expect(declaration(bound, "b.js").exports).toEqual({
    default: "ts api b.js/default.",
    four: "ts api b.js/default.four().",
    three: "ts api b.js/three().",
  });
});

test("plain scripts share globals, and each prefers its own", async () => {
  const bound = await scripts({
    "site/a.js": "function init() {} function shared() {}",
    "site/b.js": "function init() {} function start() { init(); shared(); }",
  });
  expect(calls(bound)).toEqual(["start calls site b.js/init().", "start calls site a.js/shared()."]);
});

test("a project's job is keyed by its files and those that it imports, and no others", async () => {
  const files = {
    "app/main.ts": `import "../lib/used";`,
    "lib/used.ts": `import "./deep";`,
    "lib/deep.ts": "export {};",
    "lib/other.ts": "export {};",
  };
  const keyOf = async (edit: Record<string, string>) => {
    const keys: string[] = [];
    const spy: RunJob = (job) => {
      if (json(job.input()).includes("app/main.ts")) keys.push(job.key);
      return runJob(job);
    };
    await extractScripts(estateOf({ ...files, ...edit }), spy);
    return keys[0];
  };
  const key = await keyOf({});
  expect(await keyOf({ "lib/other.ts": "export const a = 1;" })).toBe(key);
  expect(await keyOf({ "lib/deep.ts": "export const a = 1;" })).not.toBe(key);
});

test("broken files are diagnostics, the rest is read, and vendored files are left out", async () => {
  const bound = await scripts({
    "web/tsconfig.json": `{ "extends": "./tsconfig.json",\n oops }`,
    "web/a.ts": "export function good() {}\nexport function bad() { let = = ; }\nexport function last() { good(); }",
    "web/deep.ts": `export const deep = ${"[".repeat(20_000).replaceAll("[[[[[[[[[[", "[[[[[[[[[[\n")}`,
    "web/vendor/lib.js": "function vendored() {}",
  });
  expect(bound.diagnostics.map(({ file, line, code }) => [file, line, code])).toEqual([
    ["web/a.ts", 2, "syntax_error"],
    ["web/deep.ts", null, "extractor_failed"],
    ["web/tsconfig.json", 2, "syntax_error"],
  ]);
  expect(bound.files.map(({ file }) => file)).toEqual(["web/a.ts"]);
  expect(calls(bound)).toEqual(["last calls web a.ts/good()."]);
});

test("chained and data exports of CommonJS have values", async () => {
  const bound = await scripts({
    "api/app.js": `const app = (module.exports = require("express")());`,
    "api/log.js": "exports = module.exports = function () {};",
    "api/settings.js": `module.exports = { URL: "/api" };`,
    "api/main.js": `const app = require("./app"), log = require("./log"), { URL } = require("./settings");
      const main = () => log(app, URL);`,
  });
  expect(declaration(bound, "main").body).toMatchObject({
    value: {
      callee: { target: "ts api log.js/default()." },
      args: [{ target: "ts api app.js/app." }, { target: "ts api settings.js/default.URL." }],
    },
  });
  expect(["app", "default.URL"].map((name) => print(declaration(bound, name).value))).toEqual([
    "express:*()",
    `"/api"`,
  ]);
  expect(declaration(bound, "app.js").exports).toEqual({ default: "ts api app.js/app." });
});

test("a tsconfig keeps the paths of a base with another name", async () => {
  const bound = await scripts({
    "web/tooling/base.json": `{ "compilerOptions": { "paths": { "core/*": ["../libs/*"] } } }`,
    "web/app/tsconfig.json": `{ "extends": "../tooling/base.json" }`,
    "web/libs/pets.ts": "export function load() {}",
    "web/app/main.ts": `import { load } from "core/pets"; export function start() { load(); }`,
  });
  expect(calls(bound)).toEqual(["start calls web libs/pets.ts/load()."]);
});

test("a framework's usual aliases start at the nearest manifest, unless a tsconfig says otherwise", async () => {
  const [load, main] = [
    "export function load() {}",
    `import { load } from "@/pets"; export function start() { load(); }`,
  ];
  const bound = await scripts({
    "web/a/package.json": "{}",
    "web/a/src/pets.ts": load,
    "web/a/src/main.ts": main,
    "web/b/package.json": "{}",
    "web/b/tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./own/*"] } } }`,
    "web/b/own/pets.ts": load,
    "web/b/src/pets.ts": load,
    "web/b/src/main.ts": main,
  });
  expect(calls(bound)).toEqual(["start calls web a/src/pets.ts/load().", "start calls web b/own/pets.ts/load()."]);
});

test("the same path in two repositories gives separate symbols", async () => {
  const [load, main] = [
    "export function load() {}",
    `import { load } from "./pets"; export function start() { load(); }`,
  ];
  const bound = await scripts({ "a/pets.ts": load, "a/main.ts": main, "b/pets.ts": load, "b/main.ts": main });
  expect(calls(bound)).toEqual(["start calls a pets.ts/load().", "start calls b pets.ts/load()."]);
});
