import {
  type Atom,
  type Call,
  type Code,
  type CodeSymbol,
  isClass,
  itemsOf,
  libraryOf,
  type Plugin,
  property,
  type Runnable,
  stringsOf,
  symbolsIn,
  unknown,
  type Value,
} from "../../plugin.ts";
import { angularDecorators, moduleList } from "./angular-decorators.ts";
import { loadedBy, orDefault } from "./loaded-by.ts";
import { option, placeOf, type Route, routesIn } from "./route.ts";
import { type RouteReading, routeScreens, type RouteTable } from "./route-screens.ts";
import { runnablesOf } from "./shown-by.ts";

const REGISTERS = ["forRoot", "forChild", "provideRouter"];
const GUARDS = ["canActivate", "canActivateChild", "canDeactivate", "canLoad", "canMatch", "resolve", "title"];

export const angularRouter: Plugin = {
  name: "angular_router",
  declare(code) {
    const imported = code.classes.flatMap((type) => callsIn(moduleList(type, "imports", code)));
    const calls = [...code.calls(...REGISTERS), ...imported].filter(registersRoutes);
    const distinct = new Map(calls.map((call) => [call.expr, call]));
    return routeScreens([...distinct.values()].map(tableOf), (route) => readRoute(route, code));
  },
};

function callsIn(value: Value): Call[] {
  return value.flatMap((atom) => (atom.kind === "library" && atom.call ? [atom.call] : []));
}

function registersRoutes(call: Call): boolean {
  if (call.target || !REGISTERS.includes(call.name)) return false;
  return (call.library ? [call.library] : libraryOf(call.receiver())).includes("@angular/router");
}

function tableOf(call: Call): RouteTable {
  return { key: call.expr, routes: routesIn(call.arg(0), call), isRelative: true };
}

function readRoute(route: Route, code: Code): RouteReading {
  const given = [...option(route, "component"), ...loadedBy(option(route, "loadComponent"), code)];
  const pages = symbolsIn(given).flatMap((symbol) => orDefault(symbol, code));
  const isLibrarys = given.every((atom) => atom.kind === "library" && atom.library && !atom.call);
  return {
    path: option(route, "matcher").length > 0 ? unknown("matcher") : option(route, "path"),
    pages: isLibrarys ? undefined : pages.map((symbol) => ({ symbol })),
    guards: GUARDS.flatMap((name) => guardsOf(route, name, code)),
    children: [
      { routes: routesIn(option(route, "children"), route.call), isRelative: true },
      ...loadedBy(option(route, "loadChildren"), code).flatMap((atom) => lazyTables(atom, route, code)),
    ],
  };
}

/** A guard is a function, or a class with a method named after the option. */
function guardsOf(route: Route, name: string, code: Code): Runnable[] {
  const guards = option(route, name).flatMap((atom) => {
    if (atom.kind === "object") return atom.names().flatMap(atom.get);
    return atom.kind === "library" && atom.call?.name.startsWith("mapTo") ? itemsOf(atom.call.arg(0)) : [atom];
  });
  return guards.flatMap((guard): Runnable[] => {
    if (guard.kind !== "symbol" || !isClass(guard.symbol)) return runnablesOf(guard, route, code);
    const method = name === "title" ? "resolve" : name;
    const symbol = code.hierarchy.membersOf(guard.symbol).find((it) => it.name === method);
    return symbol ? [{ symbol, self: guard.symbol }] : [];
  });
}

function lazyTables(atom: Atom, route: Route, code: Code): RouteTable[] {
  const [specifier] = stringsOf([atom]);
  const symbols = specifier ? modulesNamed(specifier, placeOf(route).holder, code) : symbolsIn([atom]);
  const loaded = symbols.flatMap((symbol) => orDefault(symbol, code));
  if (loaded.length === 0) return [{ routes: routesIn([atom], route.call), isRelative: true }];
  return loaded.flatMap((symbol) =>
    isClass(symbol)
      ? tablesOfModule(symbol, route.call, code)
      : { routes: routesIn(code.valueOf(symbol), route.call), isRelative: true },
  );
}

/** A lazy module brings the routes of all the modules that it imports. */
function tablesOfModule(module: CodeSymbol, call: Call, code: Code): RouteTable[] {
  const modules = new Set([module]);
  const tables: RouteTable[] = [];
  for (const current of modules) {
    const imports = moduleList(current, "imports", code);
    const configured = imports.filter(({ kind }) => kind === "object");
    for (const it of symbolsIn([...imports, ...property(configured, "ngModule", call)])) modules.add(it);
    tables.push(...callsIn(imports).filter(registersRoutes).map(tableOf));
  }
  return tables;
}

/** The old form, `./admin/admin.module#AdminModule`, whose path may also start at a base folder. */
function modulesNamed(specifier: string, from: CodeSymbol, code: Code): CodeSymbol[] {
  const [path = "", name] = specifier.split("#");
  const tail = `/${path.replace(/^(\.*\/)+/, "")}.ts`;
  const found = code.classes.filter(
    (type) =>
      type.name === name &&
      type.file.source.key.endsWith(tail) &&
      angularDecorators(type, ["NgModule"], code).length > 0,
  );
  const folders = from.file.source.key.split("/");
  for (let depth = folders.length - 1; depth > 0; depth -= 1) {
    const near = found.filter(({ file }) => file.source.key.startsWith(`${folders.slice(0, depth).join("/")}/`));
    if (near.length > 0) return near.length === 1 ? near : [];
  }
  return [];
}
