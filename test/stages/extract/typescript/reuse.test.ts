import fc from "fast-check";
import { expect, test } from "vitest";
import { extract } from "../../../../pipeline/stages/extract/extract.ts";
import { extractScripts } from "../../../../pipeline/stages/extract/typescript/extract-scripts.ts";
import { runs } from "../../../properties/arbitraries.ts";
import { estateOf, type Files, runJob } from "../../../support/estate.ts";
import { folderOf } from "../../../support/folders.ts";
import { scripts } from "./scripts.ts";

const store = (members: string) => `import { Cat, Dog } from "./pets"; export class Store { ${members} }`;
const component = (options: string, members = "") =>
  `import { Component } from "@angular/core"; @Component({ ${options} }) export class View { ${members} }`;
const ngModule = (declared: string) => `import { NgModule } from "@angular/core";
  import { View as A } from "./page"; import { View as B } from "./card";
  @NgModule({ declarations: [${declared}] }) export class Pages {}`;

/** Each file's first text is the one that it starts with; `undefined` is a file that is not there. */
const TEXTS: Record<string, (string | undefined)[]> = {
  "lib/pets.ts": [
    "export class Cat { purr = 1; feed() {} } export class Dog { bark = 1; feed() {} }",
    "export class Cat { purr = 1; feed() { this.purr++; } } export class Dog { bark = 1; feed() {} }",
    "export class Cat { feed() {} } export class Dog { feed() {} }",
  ],
  "lib/store.ts": [
    store("find(): Cat { return new Cat(); }"),
    store("find(): Cat {\n\n new Dog().feed(); return new Cat(); }"),
    store("find(): Dog { return new Dog(); }"),
    store("find() { return new Cat(); }"),
    store("find() { return new Dog(); }"),
    store("find() { return Math.random() ? new Dog() : new Cat(); }"),
    store("held; constructor() { this.held = new Cat(); } find() { return this.held; }"),
    store("held; constructor() { this.held = new Dog(); } find() { return this.held; }"),
    store("find() { return this.again(); } again() { return this.find(); }"),
  ],
  "web/shelf.ts": ['import { Store } from "../lib/store"; export const shelf = new Store();'],
  "web/main.ts": ['import { shelf } from "./shelf"; export function main() { shelf.find().feed(); ambient.feed(); }'],
  "web/loose.ts": ["export function loose(thing) { thing.groom(); }"],
  "web/spare.ts": [undefined, "export class Spare { groom() {} }"],
  "web/globals.d.ts": ["Cat", "Dog"].map((it) => `declare const ambient: import("../lib/pets").${it};`),
  "web/page.ts": [component('selector: "x-page", templateUrl: "./page.html"', "open() {} close() {}")],
  "web/page.html": ['<x-card (click)="open()"></x-card>', '<x-card (click)="close()"></x-card>'],
  "web/card.ts": ["x-card", "x-tile"].map((it) => component(`selector: "${it}", template: ""`)),
  "web/pages.ts": [ngModule("A, B"), ngModule("A")],
  // Most of each project, so that binding the rest is worth a patch.
  "lib/ballast.ts": [`export {}; ${"// ballast\n".repeat(200)}`],
  "web/ballast.ts": [`export {}; ${"// ballast\n".repeat(200)}`],
};

function filesWith(edits: Record<string, number>): Files {
  const chosen = Object.entries(TEXTS).map(([file, texts]) => [file, texts[edits[file] ?? 0]]);
  return Object.fromEntries(chosen.filter(([, text]) => text !== undefined));
}

/** Binds through one cache, checks the result against a cold run, and tells which files were bound. */
function withCache() {
  const [results, last] = [new Map(), new Map()];
  const findEarlier = ({ key, series }) => (results.has(key) ? undefined : last.get(series));
  return async (edits: Record<string, number>, checked = true) => {
    const bound: string[] = [];
    const cached = async (job) => {
      if (results.has(job.key)) return results.get(job.key);
      const result = await runJob<{ scripts: { key: string }[] } | null>(job);
      results.set(job.key, result);
      if (job.series) last.set(job.series, { key: job.key, result });
      bound.push(...(result?.scripts.map(({ key }) => key) ?? []));
      return result;
    };
    const warm = await extractScripts(estateOf(filesWith(edits)), cached, findEarlier);
    if (checked) expect(warm).toEqual(await scripts(filesWith(edits)));
    return bound.toSorted();
  };
}

const USERS = ["lib/store.ts", "web/main.ts", "web/shelf.ts"];
const VIEWS = ["web/card.ts", "web/page.ts", "web/pages.ts"];
const ALL_OF_WEB = [
  ...VIEWS,
  ..."ballast globals.d loose main shelf".split(" ").map((it) => `web/${it}.ts`),
].toSorted();

test.each([
  ["a body with a written type", {}, { "lib/store.ts": 1 }, ["lib/store.ts"]],
  ["a body that returns nothing", {}, { "lib/pets.ts": 1 }, ["lib/pets.ts"]],
  ["a written type", {}, { "lib/store.ts": 2 }, USERS],
  ["a body that gives the type", { "lib/store.ts": 3 }, { "lib/store.ts": 4 }, USERS],
  ["a constructor that gives a field's type", { "lib/store.ts": 6 }, { "lib/store.ts": 7 }, USERS],
  ["a new name that another file uses untyped", {}, { "web/spare.ts": 1 }, ["web/loose.ts", "web/spare.ts"]],
  ["a deleted name", { "web/spare.ts": 1 }, {}, ["web/loose.ts"]],
  ["a template", {}, { "web/page.html": 1 }, ["web/page.ts"]],
  ["a selector", {}, { "web/card.ts": 1 }, VIEWS],
  ["a module's declarations", {}, { "web/pages.ts": 1 }, VIEWS],
  ["a global", {}, { "web/globals.d.ts": 1 }, ALL_OF_WEB],
  ["a type that depends on itself", {}, { "lib/store.ts": 8 }, ["lib/store.ts", ...ALL_OF_WEB]],
])("after a change to %s, only what it can affect is bound again", async (_, before, after, expected) => {
  const bind = withCache();
  await bind(before, false);
  expect(await bind(after)).toEqual(expected);
});

test("any series of edits gives what a cold run does", async () => {
  const edit = fc.tuple(fc.constantFrom(...Object.keys(TEXTS).filter((it) => TEXTS[it].length > 1)), fc.nat(20));
  const same = fc.asyncProperty(fc.noBias(fc.array(edit, { minLength: 4, maxLength: 4 })), async (series) => {
    const [bind, edits] = [withCache(), {}];
    await bind(edits, false);
    for (const [file, choice] of series) await bind(Object.assign(edits, { [file]: choice % TEXTS[file].length }));
  });
  await fc.assert(same, { ...runs(2), endOnFailure: true });
});

test("a later run finds the earlier result in the cache on disk", async () => {
  const cacheFolder = folderOf();
  const run = async (edits: Record<string, number>) => {
    const patched: boolean[] = [];
    const files = Object.fromEntries(Object.entries(filesWith(edits)).filter(([key]) => key.startsWith("lib/")));
    const supplied = (job) => void patched.push("earlier" in job.input());
    const { facts } = await extract(estateOf(files), { cacheFolder, workers: 1, onProgress() {}, supplied });
    expect(facts.scripts).toEqual(await scripts(files));
    return patched.at(-1);
  };
  expect([await run({}), await run({ "lib/store.ts": 1 })]).toEqual([false, true]);
});
