import { expect, test } from "vitest";
import { declaration, print, scripts, usesFrom } from "./scripts.ts";

const CORE = `import { Component, Directive, EventEmitter, HostListener, Input, NgModule, Output, Pipe, input, model, signal } from "@angular/core";
import { Observable } from "rxjs";`;

test("a page holds the template of each component that names it, with inherited members bound", async () => {
  const bound = await scripts({
    "web/base.ts": "export class Form { submit() {} }",
    "web/form.html": `<p>me@home }</p>\n<form (ngSubmit)="submit()">{{ title }}</form>`,
    "web/pages.ts": `${CORE} import { Form } from "./base";
      function submit() {}
      @Component({ templateUrl: "./form.html" }) export class Add extends Form { title = ""; }
      @Component({ templateUrl: "form.html" }) export class Edit { submit() {} }`,
  });
  const page = bound.files.find(({ file }) => file === "web/form.html");
  expect(page?.declarations.map(({ kind, parent, endLine }) => [kind, parent, endLine])).toEqual([
    ["file", undefined, 2],
    ["template", "ts web pages.ts/Add#", 2],
    ["template", "ts web pages.ts/Edit#", 2],
  ]);
  expect(usesFrom(bound, "Add.template")).toEqual(["2 calls Form.submit", "2 references Add.title"]);
  expect(usesFrom(bound, "Edit.template")).toEqual(["2 calls Edit.submit"]);
  expect(page?.unresolved.map(({ name, line, column }) => [name, line, column])).toEqual([["title", 2, 32]]);
  expect(print(declaration(bound, "Add.template").body)).toBe(
    `{ <"form" (ngSubmit): (_$event) => { this{Add}.@submit() }></>; this{Add}.@title }`,
  );
  expect(bound.diagnostics).toEqual([]);
});

test("variables have types, and hide the component's members", async () => {
  const bound = await scripts({
    "web/list.ts": `${CORE}
      class Pet { a() {} b() {} c() {} d() {} e() {} f() {} }
      @Component({ template: \`<i *ngFor="let pet of pets$ | async">{{ pet.a() }}</i>
        <i *ngIf="one() as pet">{{ pet.b() }}</i>
        @for (pet of pets$ | async; track pet.c()) {} @empty { {{ pet }} }
        @if (one(); as default) { {{ default.d() }} }
        @let first = one(); @switch (first.e()) { @case (1) { @defer (when first?.f()) {} } }
        <i *ngrxLet="pets$ as all">{{ all[0].a() }}</i>\` })
      export class List { pets$!: Observable<Pet[]>; one = signal(new Pet()); pet = 1; }`,
  });
  expect(usesFrom(bound, "List.template")).toEqual([
    "4 references List.pets$",
    "4 calls Pet.a",
    "5 calls List.one",
    "5 calls Pet.b",
    "6 references List.pets$",
    "6 calls Pet.c",
    "6 references List.pet",
    "7 calls List.one",
    "7 calls Pet.d",
    "8 calls List.one",
    "8 calls Pet.e",
    "8 calls Pet.f",
    "9 references List.pets$",
    "9 calls Pet.a",
  ]);
});

test("selectors and pipes mean what the module can see, also in another repository", async () => {
  const bound = await scripts({
    "kit/package.json": `{ "name": "kit", "main": "index.ts" }`,
    "kit/index.ts": `${CORE}
      export class Pet { feed() {} name = ""; }
      class Box { @Input("label") text = ""; }
      @Component({ selector: "x-card" }) export class Card extends Box {
        @Output() picked = new EventEmitter<Pet>(); open = model(false); close() {} }
      @Component({ selector: "x-card" }) export class Decoy {}
      @Directive({ selector: "[tip]", exportAs: "tip" }) export class Tip { tip = input(""); show() {} }
      @Pipe({ name: "pet" }) export class PetPipe { transform(id: number) { return new Pet(); } }
      const SHARED = [Card, Tip, PetPipe];
      @NgModule({ declarations: [...SHARED, Decoy], exports: SHARED }) export class Kit {}`,
    "web/page.html": `<x-card label="a" #card
      [(open)]="isOpen"
      (picked)="$event.feed(); card.close(); t.show()" />
      <b [tip]="(1 | pet).name | date" #t="tip"></b>`,
    "web/page.ts": `${CORE} import { Kit } from "kit";
      @Component({ templateUrl: "page.html" }) export class Page { isOpen = false; }
      @NgModule({ declarations: [Page], imports: [Kit] }) export class App {}`,
  });
  expect(usesFrom(bound, "Page.template")).toEqual([
    "1 renders Card",
    "1 references Box.text",
    "2 references Card.open",
    "2 references Page.isOpen",
    "3 references Card.picked",
    "3 calls Pet.feed",
    "3 calls Card.close",
    "3 calls Tip.show",
    "4 renders Tip",
    "4 references Tip.tip",
    "4 calls PetPipe.transform",
    "4 references Pet.name",
  ]);
});

test("host bindings and listeners are markup, and the code after a class keeps its place", async () => {
  const bound = await scripts({
    "web/drag.ts": `${CORE}
      @Directive({ host: { "(click)": "grab($event)", role: "idle" } })
      export class Drag { grab(event: Event) {} idle() {} @HostListener("blur") drop() {} }
      export function later() { new Drag(); }`,
  });
  expect(usesFrom(bound, "Drag.host")).toEqual(["3 calls Drag.grab"]);
  expect(print(declaration(bound, "Drag.host").body)).toContain("this{Drag}.@drop(");
  expect(declaration(bound, "later")).toMatchObject({ line: 5, column: 23 });
});

test("a missing or broken template is a diagnostic", async () => {
  const bound = await scripts({
    "web/b.html": `{{ fine() }}\n{{ a b }}`,
    "web/a.ts": `${CORE}
      @Component({ templateUrl: "gone.html" }) export class A {}
      @Component({ templateUrl: "b.html" }) export class B { fine() {} }`,
  });
  expect(bound.diagnostics.map(({ file, line, code }) => [file, line, code])).toEqual([
    ["web/a.ts", 3, "template_not_read"],
    ["web/b.html", 2, "syntax_error"],
  ]);
  expect(usesFrom(bound, "B.template")).toEqual(["1 calls B.fine"]);
});
