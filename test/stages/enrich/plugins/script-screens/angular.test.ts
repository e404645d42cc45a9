import { expect, it } from "vitest";
import { edgesOf } from "../../../../support/graph-text.ts";
import { screensOf } from "./screens-of.ts";

const CORE = `import { Component, Directive, HostListener, inject, Injectable, InjectionToken, NgModule } from "@angular/core";
  import { provideRouter, RouterModule } from "@angular/router";`;
const page = (name: string) =>
  `@Component({ template: "" }) export class ${name} { ngOnInit() { fetch("/${name.toLowerCase()}"); } }`;

it("runs a component's hooks, fields, markup and dialogs, and nothing else of it", async () => {
  const { screens } = await screensOf({
    "web/app.ts": `${CORE} ${page("Dialog")} ${page("Parent")}
      @Directive({ selector: "[tip]" }) export class Tip { @HostListener("click") show() { fetch("/tip"); } }
      @Directive() export class Base { ngOnDestroy() { fetch("/base"); } }
      @Component({ template: '<p tip (click)="open()"></p>', imports: [Tip] })
      export class Home extends Base {
        parent = inject(Parent);
        items = fetch("/field");
        constructor(private modal: any) { super(); fetch("/made"); }
        open() { this.modal.open(Dialog); }
        unused() { fetch("/unused"); }
      }
      export const providers = [provideRouter([{ path: "", component: Home }])];`,
  });
  expect(screens).toEqual({ "/": "base dialog field made tip" });
});

it("follows nested and lazy routes, with their layouts and guards", async () => {
  const { screens, gaps, graph } = await screensOf({
    "web/app.ts": `${CORE} ${page("Shell")} ${page("Home")} ${page("Eager")} ${page("Root")}
      import { RouterModule as Maps } from "road-maps";
      import { generated } from "generator";
      @Injectable() export class Guard { canActivate() { fetch("/guard"); } canDeactivate() { fetch("/leave"); } }
      const resolver = () => fetch("/resolver");
      const routes = [
        { path: "", component: Shell, children: [
          { path: "", redirectTo: "home" },
          { path: "home/:id", component: Home, canActivate: [Guard], resolve: { item: resolver } }] },
        { path: "one", loadComponent: () => import("./one"), canMatch: [() => fetch("/match")] },
        { path: "admin", loadChildren: () => import("./admin").then((m) => m.AdminModule) },
        { path: "old", loadChildren: "./old#OldModule" },
        { path: "list", loadChildren: () => import("./list") },
        { path: "lost", loadChildren: () => generated() },
        { matcher: () => null, component: Home },
        { path: "**", component: Home }];
      @NgModule({ imports: [RouterModule.forChild([{ path: "eager", component: Eager }])] }) class Feature {}
      @NgModule({
        imports: [Feature, RouterModule.forRoot(routes), Maps.forRoot([{ path: "decoy", component: Home }])],
        bootstrap: [Root] }) export class App {}`,
    "web/one.ts": `${CORE} ${page("One").replace("export", "export default")}`,
    "web/admin.ts": `${CORE} ${page("Users")}
      @NgModule({ imports: [RouterModule.forChild([{ path: "users", component: Users }])] }) class Routing {}
      @NgModule({ imports: [Routing] }) export class AdminModule {}`,
    "web/old.ts": `${CORE} ${page("Old")} const routing = RouterModule.forChild([{ path: "", component: Old }]);
      @NgModule({ imports: [routing] }) export class OldModule {}`,
    "web/list.ts": `${CORE} ${page("List")} export default [{ path: ":page", component: List }];`,
  });
  expect(screens).toEqual({
    "/admin/users": "users",
    "/eager": "eager",
    "/home/{id}": "guard home resolver shell",
    "/list/{page}": "list",
    "/old": "old",
    "/one": "match one",
    "/{*}": "home",
  });
  expect(gaps).toEqual(["App: /lost/{}: routes_not_found", "routes: /{}: path_not_fixed"]);
  expect(graph.symbols.filter(({ root }) => root === "framework").map(({ name }) => name)).toEqual(["App", "Root"]);
});

it.each([
  "{ provide: Store, useClass: Remote }",
  "{ provide: Store, useFactory: () => new Remote() }",
  "{ provide: Store, useExisting: Remote }",
  "{ provide: TOKEN, useClass: Remote }",
])("takes the implementation from %s", async (provider) => {
  const { screens, graph } = await screensOf({
    "web/app.ts": `${CORE}
      abstract class Store { abstract load(): void; }
      const TOKEN = new InjectionToken<Store>("store");
      class Remote implements Store { load() { fetch("/remote"); } }
      class Spare implements Store { load() { fetch("/spare"); } }
      @Component({ template: "" }) class Home { constructor(store: Store) { store.load(); } }
      @NgModule({ imports: [RouterModule.forRoot([{ path: "", component: Home }])], providers: [${provider}] })
      export class App {}`,
  });
  expect(screens).toEqual({ "/": "remote" });
  expect(graph.edges.filter(({ rule }) => rule === "registered_implementation")).toHaveLength(1);
  expect(edgesOf(graph, "dispatches")).toEqual(["Home.constructor -dispatches-> Remote.load (inferred)"]);
});

it("finds a provided class that has only the shape of its service", async () => {
  const { screens } = await screensOf({
    "web/app.ts": `${CORE}
      abstract class Store { load: () => void; save: () => void; }
      class Remote { load() { fetch("/load"); } save() { fetch("/save"); } }
      class Namesake { load() { fetch("/namesake"); } save() {} }
      @Component({ template: "" }) class Home { constructor(store: Store) { store.load(); } }
      export const providers = [provideRouter([{ path: "", component: Home }]), { provide: Store, useClass: Remote }];`,
  });
  expect(screens).toEqual({ "/": "load" });
});
