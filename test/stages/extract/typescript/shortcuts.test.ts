import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { adaptChecker } from "../../../../pipeline/stages/extract/typescript/program/adapt-checker.ts";
import { listJobs } from "../../../../pipeline/stages/extract/extract.ts";
import { estateOf } from "../../../support/estate.ts";
import { calls, scripts } from "./scripts.ts";

test("every edit of the checker finds its place in the installed compiler", () => {
  const source = readFileSync(createRequire(import.meta.url).resolve("@ts-morph/common/dist/typescript.js"), "utf8");
  const before = source.split("\n");
  const changed = adaptChecker(source)
    .split("\n")
    .filter((line, index) => line !== before[index]);
  expect(changed).toHaveLength(11);
});

test("a type that declarations show gives way to overloads, type arguments and guards", async () => {
  const bound = await scripts({
    "app/a.ts": `
      export class Pet<T = Cat> { held!: T; feed() {} isDog(): this is Dog { return true }
        walk() { this.feed(); } }
      class Dog extends Pet { bark = 1; feed() {} }
      class Cat { purr = 1; feed() {} }
      declare function pick(a: string): Dog;
      declare function pick(a: number): Cat;
      declare function each<T>(held: T, visit: (pet: Pet<T>) => void): Pet<T>;
      export function overloaded() { pick(1).feed(); }
      export function generic(dog: Dog) { each(dog, (pet) => { pet.walk(); pet.held.feed(); }); }
      export function guarded(one: Pet) { if (one instanceof Dog) one.feed(); }
      export function asked(other: Pet) { if (other.isDog()) other.feed(); }`,
  });
  expect(calls(bound).filter((call) => /(feed|walk)\(\)\.$/.test(call))).toEqual([
    "Pet.walk calls app a.ts/Pet#feed().",
    "overloaded calls app a.ts/Cat#feed().",
    "generic calls app a.ts/Pet#walk().",
    "generic calls app a.ts/Dog#feed().",
    "guarded calls app a.ts/Dog#feed().",
    "asked calls app a.ts/Dog#feed().",
  ]);
});

test("a project is halved only when it is most of its estate", async () => {
  const text = "export const one = 1;\n".repeat(15_000);
  const files = (repo: string) => Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${repo}/${name}.ts`, text]));
  const jobs = await listJobs(estateOf(files("app")));
  expect(jobs.map((job) => job.input())).toMatchObject([
    { own: ["app/a.ts", "app/b.ts"], sources: { length: 4 } },
    { own: ["app/c.ts", "app/d.ts"], sources: { length: 4 } },
  ]);
  expect(await listJobs(estateOf({ ...files("app"), ...files("other") }))).toHaveLength(2);
});
