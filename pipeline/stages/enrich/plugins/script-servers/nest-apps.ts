// What an application puts in front of its controllers' paths.
import {
  type Call,
  type Code,
  type CodeSymbol,
  type Fact,
  itemsOf,
  libraryOf,
  property,
  stringsOf,
  type Value,
} from "../../plugin.ts";
import { joinPaths } from "../common/route-paths.ts";
import { contentsOf, controllersOf, listedBy } from "./nest-modules.ts";
import { knownPrefix, pathsIn } from "./route-facts.ts";
import { isLibraryMethod } from "./uses-library.ts";

export interface NestApp {
  readonly prefixes: readonly string[];
  readonly gaps: readonly Fact[];
  readonly excluded: readonly { readonly method: string; readonly pattern: RegExp }[];
  /** Set where the version is part of the path. */
  readonly versioning?: { readonly prefix: string; readonly byDefault: Value };
}

/** Gives the applications that serve a controller. */
export function nestApps(code: Code): (controller: CodeSymbol) => NestApp[] {
  const settings = code.calls("setGlobalPrefix", "enableVersioning").filter(isLibraryMethod);
  const creations = code
    .calls("create")
    .filter(
      (call) => isLibraryMethod(call) && call.argCount > 0 && libraryOf(call.receiver()).includes("@nestjs/core"),
    );
  const owners = new Map(settings.map((call) => [call, creationsBehind(call, code)]));
  const inProject = ({ project }: CodeSymbol["file"]): Call[] =>
    settings.filter((it) => !owners.get(it)?.length && code.projects.closure(project).has(it.holder.file.project));
  const apps = creations.map((creation) => ({
    project: creation.holder.file.project,
    contents: contentsOf(creation.arg(0), code),
    app: appOf([
      ...settings.filter((it) => owners.get(it)?.includes(creation.expr)),
      ...inProject(creation.holder.file),
    ]),
  }));
  return (controller) => {
    const serving = apps.filter(({ contents }) => contents.has(controller));
    const nearby = apps.filter(({ project }) => code.projects.closure(project).has(controller.file.project));
    const found = serving.length > 0 ? serving : nearby;
    return found.length > 0 ? found.map(({ app }) => app) : [appOf(inProject(controller.file))];
  };
}

function creationsBehind(setting: Call, code: Code): Call["expr"][] {
  const madeBy = (value: Value): Call["expr"][] =>
    value.flatMap((atom) => {
      if (atom.kind !== "library" || !atom.call) return [];
      return atom.name === "create" ? [atom.call.expr] : madeBy(atom.on?.() ?? []);
    });
  return code.contexts(setting, (it) => madeBy(it.receiver()).length === 0).flatMap((it) => madeBy(it.receiver()));
}

function appOf(settings: readonly Call[]): NestApp {
  const prefix = settings.find(({ name }) => name === "setGlobalPrefix");
  const versions = settings.find(({ name }) => name === "enableVersioning");
  const known = prefix ? pathsIn(prefix.arg(0)).map((it) => knownPrefix(it, prefix)) : [];
  const excluded = (prefix ? itemsOf(property(prefix.arg(1), "exclude", prefix)) : []).flatMap((atom) => {
    const [method = "ALL"] = atom.kind === "object" ? namesIn(atom.get("method")) : [];
    const paths = stringsOf(atom.kind === "object" ? atom.get("path") : [atom]);
    return paths.map((path) => ({ method, pattern: patternOf(path) }));
  });
  return {
    prefixes: known.length > 0 ? known.map((it) => it.prefix) : [""],
    gaps: known.flatMap((it) => it.gaps),
    excluded,
    versioning: versions && versioningOf(versions),
  };
}

function versioningOf(call: Call): NestApp["versioning"] {
  const option = (name: string): Value => property(call.arg(0), name, call);
  if (namesIn(option("type")).some((name) => name !== "URI")) return undefined;
  const isBare = option("prefix").some((atom) => atom.kind === "constant" && atom.value === false);
  return { prefix: isBare ? "" : (stringsOf(option("prefix"))[0] ?? "v"), byDefault: option("defaultVersion") };
}

function namesIn(value: Value): string[] {
  return value.flatMap((atom) => (atom.kind === "library" ? [atom.name] : []));
}

function patternOf(path: string): RegExp {
  const segments = joinPaths(path)
    .split("/")
    .map((it) => (it.includes("*") ? ".*" : it.startsWith(":") ? "[^/]+" : it.replaceAll(/[^\w-]/g, "\\$&")));
  return new RegExp(`^${segments.join("/")}$`);
}

/** The paths that `RouterModule` gives to the controllers of modules. */
export function modulePaths(code: Code): Map<CodeSymbol, string[]> {
  const paths = new Map<CodeSymbol, string[]>();
  function visit(routes: Value, above: string, depth: number): void {
    for (const route of depth < 12 ? itemsOf(routes) : []) {
      const isEntry = route.kind === "object";
      const path = joinPaths(above, isEntry ? (pathsIn(route.get("path"))[0] ?? "") : "");
      for (const controller of controllersOf(isEntry ? route.get("module") : [route], code))
        paths.set(controller, [...(paths.get(controller) ?? []), path]);
      if (isEntry) visit(route.get("children"), path, depth + 1);
    }
  }
  for (const atom of code.classes.flatMap((module) => listedBy(module, "imports", code))) {
    if (atom.kind === "library" && atom.call && namesIn(atom.call.receiver()).includes("RouterModule"))
      visit(atom.call.arg(0), "", 0);
  }
  return paths;
}
