import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { adaptChecker } from "../../../../pipeline/stages/extract/typescript/program/adapt-checker.ts";
import { calls, scripts } from "./scripts.ts";

test("every edit of the checker finds its places in the installed compiler, and no others", () => {
  const source = readFileSync(createRequire(import.meta.url).resolve("@ts-morph/common/dist/typescript.js"), "utf8");
  const before = source.split("\n");
  const changed = adaptChecker(source)
    .split("\n")
    .filter((line, index) => line !== before[index]);
  expect(changed).toHaveLength(27);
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

test("a sole generic signature, a rest tuple and a choice of classes still give their types", async () => {
  const bound = await scripts({
    "app/a.ts": `
      class Cat { feed() {} }
      class Kitten extends Cat { feed() {} }
      class Dog { feed() {} }
      class Box<T> { held!: T }
      declare function unbox<T>(box: Box<T>, label: number): T;
      declare function make<T, U = T>(): U;
      declare function both(...visits: [(cat: Cat) => void, (dog: Dog) => void]): void;
      function either(flag: boolean) { if (flag) return new Kitten(); return new Cat(); }
      export function inferred(box: Box<Dog>) { unbox(box, "a wrong argument").feed(); }
      export function written() { make<Kitten>().feed(); }
      export function second() { both(() => {}, (pet) => pet.feed()); }
      export function reduced() { either(true).feed(); }`,
  });
  expect(calls(bound).filter((call) => call.endsWith("feed()."))).toEqual([
    "inferred calls app a.ts/Dog#feed().",
    "written calls app a.ts/Kitten#feed().",
    "second calls app a.ts/Dog#feed().",
    "reduced calls app a.ts/Cat#feed().",
  ]);
});
