import { type Call, type Code, type CodeSymbol, memoize, stringsOf } from "../../../plugin.ts";
import { type Action, isSameName } from "./actions.ts";

interface Convention {
  readonly holder: CodeSymbol;
  readonly isWebApi: boolean;
  readonly pattern: string;
  /** By name in lower case; empty for a default that is no string, such as `UrlParameter.Optional`. */
  readonly defaults: ReadonlyMap<string, string>;
}

const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const WITHOUT_PATTERN = ["MapDefaultControllerRoute", "UseMvcWithDefaultRoute"];
const WITH_AREA = ["MapAreaControllerRoute", "MapAreaRoute"];
const PARAMETER = /\{(\**)(\w+)([^{}]*)\}/g;

const conventionsOf = memoize((code: Code): Convention[] =>
  code
    .calls(...WITHOUT_PATTERN, ...WITH_AREA, "MapControllerRoute", "MapRoute", "MapHttpRoute")
    .filter(({ target, holder }) => !target && holder.file.isDotnet)
    .flatMap((call) => code.contexts(call, (it) => patternsOf(it).length === 0))
    .flatMap((call) => patternsOf(call).map((pattern) => conventionOf(call, pattern, code))),
);

function patternsOf(call: Call): string[] {
  if (WITHOUT_PATTERN.includes(call.name)) return [DEFAULT_PATTERN];
  const index = WITH_AREA.includes(call.name) ? 2 : 1;
  const names = ["pattern", "template", "url", "routeTemplate"];
  return [...new Set(names.flatMap((name) => stringsOf(call.arg(index, name))))];
}

function conventionOf(call: Call, pattern: string, code: Code): Convention {
  const defaults = new Map<string, string>();
  const hasArea = WITH_AREA.includes(call.name);
  for (const atom of call.arg(hasArea ? 3 : 2, "defaults")) {
    if (atom.kind !== "object") continue;
    for (const name of atom.names()) defaults.set(name.toLowerCase(), stringsOf(atom.get(name))[0] ?? "");
  }
  for (const [, , name = "", rest = ""] of pattern.matchAll(PARAMETER)) {
    const inline = /(?:=(\w*)|\?)$/.exec(rest);
    if (inline) defaults.set(name.toLowerCase(), inline[1] ?? "");
  }
  const { holder } = call;
  const registered = holder.owner && code.derivesFrom(holder.owner, "AreaRegistration") ? holder.owner.members : [];
  const [area] = stringsOf(
    hasArea ? call.arg(1, "areaName") : registered.flatMap((it) => (it.name === "AreaName" ? code.valueOf(it) : [])),
  );
  if (area) defaults.set("area", area);
  return { holder, isWebApi: call.name === "MapHttpRoute", pattern, defaults };
}

/** The templates under which the route table offers an action. For each convention the fullest comes first. */
export function conventionalPaths(action: Action, code: Code): string[] {
  return conventionsOf(code)
    .filter(({ isWebApi }) => isWebApi === (action.framework === "web_api"))
    .filter(({ holder }) => code.projects.runTogether(holder.file.project, action.type.file.project))
    .flatMap((convention) => pathsUnder(convention, action));
}

function pathsUnder({ pattern, defaults, isWebApi }: Convention, action: Action): string[] {
  const values = routeValues(action);
  const named = new Set([...pattern.matchAll(PARAMETER)].map(([, , name = ""]) => name.toLowerCase()));
  for (const [name, value] of values) {
    // Web API has no areas, and picks an action by its verb where the route names none.
    if (isWebApi && name !== "controller" && !named.has(name) && !defaults.has(name)) continue;
    if (named.has(name) ? value === "" : !isSameName(defaults.get(name) ?? "", value)) return [];
  }
  const segments = pattern.split("/").flatMap((segment) => {
    const name = /^\{\**(\w+)[^{}]*\}$/.exec(segment)?.[1] ?? "";
    const fallback = defaults.get(name.toLowerCase());
    const value = values.get(name.toLowerCase());
    if (value !== undefined) return [{ text: value, isImplied: isSameName(fallback ?? "", value), isOptional: false }];
    if (fallback === undefined || segment.startsWith("{*"))
      return [{ text: withRouteValues(segment, action), isImplied: false, isOptional: false }];
    if (!isWebApi) return [{ text: `{${name}?}`, isImplied: true, isOptional: true }];
    const parameter = action.method.parameters?.find((it) => isSameName(it.name, name));
    const isOptional = parameter?.default !== undefined;
    return parameter ? [{ text: `{${name}${isOptional ? "?" : ""}}`, isImplied: isOptional, isOptional }] : [];
  });
  const paths = [segments.map(({ text }) => text).join("/")];
  while (segments.at(-1)?.isImplied) {
    if (!segments.pop()?.isOptional) paths.push(segments.map(({ text }) => text).join("/"));
  }
  return paths;
}

function routeValues({ area, controller, name }: Action): Map<string, string> {
  return new Map(Object.entries({ area, controller, action: name }));
}

/** Fills `[controller]` and `{controller}`, and the same for the area and the action. */
export function withRouteValues(template: string, action: Action): string {
  const values = routeValues(action);
  return template.replaceAll(
    /\[(\w+)\]|\{(\w+)(?:[:=][^{}]*)?\}/g,
    (whole, token?: string, parameter?: string) => values.get((token ?? parameter ?? "").toLowerCase()) || whole,
  );
}
