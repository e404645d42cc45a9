import { expect, test } from "vitest";
import { calls, declaration, declarations, print, scripts, uses } from "./scripts.ts";

test("declarations get readable ids and kinds", async () => {
  const bound = await scripts({
    "web/a.tsx": `import { memo, useCallback, useMemo } from "react";
      export interface Pet { name: string; feed(): void }
      export enum Size { Big }
      export class Shop {
        static open() {}
        open = () => {};
        constructor(private pets: Pet[], plain: number) {}
        get count() { return 1; }
        set count(value) {}
      }
      export const Api = { all: () => 1, nested: { one() {} }, data: 1, list: [{ inline() {} }] };
      export const View = memo(() => {
        const click = useCallback(() => {}, []);
        const total = useMemo(() => 1, []);
        return { click() {} };
      });
      const { left } = Api;
      export default () => {};`,
  });
  expect(
    declarations(bound).map(({ id, kind, visibility }) => `${id.slice("ts web a.tsx/".length)} ${kind} ${visibility}`),
  ).toEqual([
    " file public",
    "Pet# interface public",
    "Pet#name. property public",
    "Pet#feed(). method public",
    "Size# enum public",
    "Size#Big. enum_member public",
    "Shop# class public",
    "Shop#static:open(). method public",
    "Shop#open(). method public",
    "Shop#constructor(). constructor public",
    "Shop#count. property public",
    "Shop#pets. field private",
    "Api. variable public",
    "Api.all(). method public",
    "Api.nested.one(). method public",
    "View(). function public",
    "View().click(). function private",
    "View().return:click(). method public",
    "left. variable private",
    "default(). function public",
  ]);
});

test("a hash ignores layout, comments and nested declarations, but not code", async () => {
  const hashes = async (text: string) => declarations(await scripts({ "web/a.ts": text })).map(({ hash }) => hash);
  const [file, type, method] = await hashes("class A { m(x) { return -x; } }");
  expect(await hashes("\n// Note\nclass A {\n m(x) {\n return -x } }")).toEqual([file, type, method]);
  expect(await hashes("class A { m(x) { return +x; } }")).toEqual([
    file,
    type,
    expect.not.stringMatching(method ?? ""),
  ]);
});

test("namesakes get no edge", async () => {
  const bound = await scripts({
    "web/a.ts": `import { Mailer } from "mail";
      export function notify() {}
      export class Orders {
        constructor(private mailer: Mailer) {}
        send(notify: () => void) { this.mailer.send(); notify(); }
      }`,
  });
  expect(uses(bound)).toEqual(["Orders.send references web a.ts/Orders#mailer."]);
  expect(bound.files[0]?.unresolved).toEqual([]);
});

test("each use has its relation, and an untyped receiver is unresolved only for a name of the estate", async () => {
  const bound = await scripts({
    "web/a.tsx": `export interface Named { rename(): void }
      export class Base { constructor() {} }
      export const Row = () => <tr />;
      export class Pet extends Base implements Named {
        rename() { new Base(); return <Row />; }
        read(data: any, named: Named) { data.rename(); data.other(); named.rename.call(null); }
      }`,
  });
  expect(uses(bound)).toEqual([
    "Pet inherits web a.tsx/Base#",
    "Pet implements web a.tsx/Named#",
    "Pet.rename constructs web a.tsx/Base#",
    "Pet.rename renders web a.tsx/Row().",
    "Pet.read references web a.tsx/Named#",
    "Pet.read calls web a.tsx/Named#rename().",
  ]);
  expect(bound.files[0]?.unresolved).toEqual([
    { from: "ts web a.tsx/Pet#read().", name: "rename", reason: "receiver_type_unknown", line: 6, column: 46 },
  ]);
  expect(bound.files[0]?.counts).toEqual({ bound: 6, candidates: 0, external: 2, unresolved: 1 });
});

test("overrides pair members by name, inherited ones and object literals included", async () => {
  const bound = await scripts({
    "web/a.ts": `export abstract class Store { load: () => void; save: () => void; }
      export class Base { save() {} close() {} }
      export class Disk extends Base implements Store { load() {} close() {} extra() {} }
      export const memory: Store = { load() {}, save: () => {} };`,
  });
  const pairs = (name: string) =>
    declaration(bound, name).overrides?.map(({ member, contract }) =>
      `${member} ${contract}`.replaceAll("ts web a.ts/", ""),
    );
  expect(pairs("Disk")).toEqual([
    "Disk#close(). Base#close().",
    "Disk#load(). Store#load.",
    "Base#save(). Store#save.",
  ]);
  expect(pairs("memory")).toEqual(["memory.load(). Store#load.", "memory.save(). Store#save."]);
});

test("calls pass through objects that hold functions, and through what a hook returns", async () => {
  const bound = await scripts({
    "web/agent.js": `const Comments = { create: (slug) => slug }; const Tags = { create: () => 1 };
      function ping() {}
      export function useCart() { const add = () => {}; const drop = () => {}; return { add, drop }; }
      export default { Comments, Tags, ping };`,
    "web/view.js": `import agent, { useCart } from "./agent";
      export class View {
        constructor() { this.submit = () => agent.Comments.create("a"); }
        render() { const { add } = useCart(); this.submit(); agent.ping(); return <a onClick={() => add()} />; }
      }`,
  });
  expect(calls(bound)).toEqual([
    "View.submit calls web agent.js/Comments.create().",

    "View.render calls web agent.js/useCart().",
    "View.render calls web view.js/View#submit().",
  ]);
  expect(print(declaration(bound, "View.render").body)).toBe(
    `{ $add = @useCart().@add; this{View}.@submit(); @default.@ping(); return <"a" onClick: () => return $add()></> }`,
  );
});

test("the estate's types pass through Angular, RxJS and React", async () => {
  const bound = await scripts({
    "web/tags.ts": `import { inject } from "@angular/core"; import { HttpClient } from "@angular/common/http";
      import { map } from "rxjs/operators";
      export class Tag { show() {} hide() {} pin() {} }
      export class Decoy { show() {} hide() {} pin() {} getAll() {} }
      export class Tags {
        constructor(private http: HttpClient) {}
        getAll() { return this.http.get<{ tags: Tag[] }>("/tags").pipe(map((data) => data.tags)); }
      }`,
    "web/use.ts": `import { inject, signal } from "@angular/core"; import { tap, unknownOperator } from "rxjs";
      import React, { useContext } from "react"; import { Tag, Tags } from "./tags";
      const Current = React.createContext<Tag | null>(null);
      export function home() {
        inject(Tags).getAll().pipe(tap((tags) => tags[0].show()), unknownOperator());
        signal(new Tag())().hide();
        useContext(Current)?.pin();
      }`,
  });
  expect(calls(bound)).toEqual([
    "home calls web tags.ts/Tags#getAll().",
    "home calls web tags.ts/Tag#show().",
    "home calls web tags.ts/Tag#hide().",
    "home calls web tags.ts/Tag#pin().",
  ]);
});

test("plain tags bind to the estate's own JSX runtime", async () => {
  const bound = await scripts({
    "web/tsconfig.json": JSON.stringify({
      compilerOptions: { jsxImportSource: "view", paths: { "view/*": ["./view/*"] } },
    }),
    "web/view/jsx-runtime.ts": "export namespace JSX { export interface IntrinsicElements { box: {}; row: {} } }",
    "web/a.tsx": "export const App = () => <box />;",
  });
  expect(uses(bound)).toEqual(["App references web view/jsx-runtime.ts/JSX/IntrinsicElements#box."]);
});

test("assigning a function to a declared member uses that member, and a cached client keeps its library type", async () => {
  const bound = await scripts({
    "web/a.ts": `import { Client } from "db";
      export class Hooks { ready?: () => void; count() {} }
      declare const hooks: Hooks, cache: any;
      const db = cache.db ?? new Client();
      hooks.ready = () => db.count();`,
  });
  expect(bound.files[0]?.uses.filter(({ line }) => line === 5).map(({ target }) => target)).toEqual([
    "ts web a.ts/hooks.",
    "ts web a.ts/Hooks#ready.",
    "ts web a.ts/db.",
  ]);
  expect(declaration(bound, "db").type).toEqual({ name: "Client", library: "db" });
  expect(bound.files[0]?.unresolved.map(({ name }) => name)).toEqual(["db"]);
});

test("a quoted key is a use of the member that it names", async () => {
  const bound = await scripts({
    "web/a.ts": `class Pet { private feed() {} }
      export function test(pet: Pet, food: Record<string, () => void>) { pet["feed"](); food["feed"](); }`,
  });
  expect(calls(bound)).toEqual(["test calls web a.ts/Pet#feed()."]);
});
