import { expect, test } from "vitest";
import { declaration, print, scripts } from "./scripts.ts";

async function bodyOf(text: string, name = "f") {
  const found = declaration(await scripts({ "web/a.tsx": text, "web/b.ts": "export const b = 1;" }), name);
  return print(found.body ?? found.value);
}

test.each([
  [
    "imports and globals",
    `import get, { post as send } from "http"; import * as all from "http"; const fs = require("fs");
     const f = () => [get, send, all.put, fs, fetch, process.env.URL, import.meta.env, import("./b"), undefined];`,
    "return [http:default, http:post, http:*.put, fs:*, global:fetch, global:process.env.URL, global:import.meta.env, @*, null]",
  ],
  [
    "strings",
    "const P = '/p'; const f = async (id) => (await `${P}/${id}`) + '?' + (id as any)!;",
    `return @P + "/" + $id + "?" + $id`,
  ],
  [
    "destructuring",
    "function f({ a, b: [c] = [] }) { const { d, e } = a(); }",
    "{ $a = $.a; $c = ??($.b, [])[0]; $ = $a(); $d = $.d; $e = $.e }",
  ],
  [
    "switch",
    "function f(x) { switch (x) { case 1: case 2: return 'a'; default: throw x; } }",
    `{ if ||(==($x, 1), ==($x, 2)) then { return "a" } else { throw $x } }`,
  ],
  [
    "loops and catches",
    "function f(xs, s) { for (const x of xs) s += x; try { s(); } catch { xs(); } }",
    "{ maybe{ $x = $xs[]; $s += $x }; $s(); maybe{ $xs() } }",
  ],
  [
    "nested functions",
    "function f(xs) { const g = () => xs; xs.map((x) => g(x)); }",
    "{ @g; $xs.map((x) => return @g($x)) }",
  ],
  [
    "JSX",
    "const Row = () => null; const f = (p) => <ul id='a' {...p}>text<Row wide /></ul>;",
    `return <"ul" id: "a", ...: $p><@Row wide: true></></>`,
  ],
  [
    "library types",
    `import { AxiosInstance } from "axios"; import Koa from "koa"; interface Pet {}
     const f = (api: AxiosInstance | null) => [api.get<Pet[]>("/"), new Koa().use()];`,
    `return [$api{axios:AxiosInstance}.get<global:Array<Pet>>("/"), new koa:Koa(){koa:Koa}.use()]`,
  ],
])("%s", async (_, text, expected) => {
  expect(await bodyOf(text)).toBe(expected);
});

test("a class keeps its decorators, parameter properties, base call and receivers' types", async () => {
  const bound = await scripts({
    "web/a.ts": `import { Injectable, inject } from "@angular/core"; import { HttpClient } from "@angular/common/http";
      class Pet {}
      class Store<T> { constructor(name: string) {} get(): T {} }
      @Injectable({ providedIn: "root" })
      export class Pets extends Store<Pet> {
        http = inject(HttpClient);
        constructor(private store: Store<Pet>) { super("pets"); }
        load() { this.http.get("/"); this.store.get(); }
      }`,
  });
  const { attributes = [], bases } = declaration(bound, "Pets");
  expect(attributes.map(({ type, args }) => [type, args.map(print)])).toEqual([
    [{ name: "Injectable", library: "@angular/core" }, [`{providedIn: "root"}`]],
  ]);
  expect(bases).toEqual([
    { name: "Store", symbol: "ts web a.ts/Store#", args: [{ name: "Pet", symbol: "ts web a.ts/Pet#" }] },
  ]);
  expect(print(declaration(bound, "Pets.http").value)).toBe("@angular/core:inject(@angular/common/http:HttpClient)");
  expect(print(declaration(bound, "Pets.constructor").body)).toBe(
    `{ this.@store = $store; base{Store<Pet>}.@constructor("pets") }`,
  );
  expect(print(declaration(bound, "Pets.load").body)).toBe(
    `{ this{Pets}.@http{@angular/common/http:HttpClient}.get("/"); this{Pets}.@store{Store<Pet>}.@get() }`,
  );
});

test("a nested symbol shares its parent's slots, and a shadowing local has its own", async () => {
  const bound = await scripts({ "web/a.ts": "export function f(x) { const g = () => x; const h = (x) => x; }" });
  const slot = declaration(bound, "f").parameters?.[0]?.slot;
  const returned = { kind: "return", value: { kind: "local", name: "x", slot } };
  expect(declaration(bound, "f.g").body).toEqual(returned);
  expect(declaration(bound, "f.h").body).not.toEqual(returned);
});

test("a file's body holds its statements, and its variables hold their values", async () => {
  const text = `import express from "express"; const app = express(); app.listen(80); export default [app];`;
  expect(await bodyOf(text, "a.tsx")).toBe("{ @app.listen(80) }");
  expect(await bodyOf(text, "app")).toBe("express:default()");
  expect(await bodyOf(text, "default")).toBe("[@app]");
});
