import {
  type Atom,
  type Call,
  type Code,
  concat,
  declaringType,
  type Fact,
  isOpenValue,
  type Plugin,
  type Runnable,
  stringsOf,
  text,
  type Value,
} from "../../../plugin.ts";
import { fromAspNetTemplate } from "../../common/route-paths.ts";
import { callAt } from "../constructor-chain.ts";
import { versionsIn, withVersions } from "./api-versions.ts";
import { verbsIn } from "./route-attributes.ts";
import { groupsOf } from "./route-group.ts";
import { scannedPrefix } from "./scanned-prefix.ts";

const NAMES = ["MapGet", "MapPost", "MapPut", "MapDelete", "MapPatch", "MapMethods", "Map"];

export const minimalApis: Plugin = {
  name: "minimal_apis",
  *declare(code) {
    for (const mapping of code.calls(...NAMES).filter((call) => isMapping(call, code))) {
      const needsCaller = (call: Call): boolean =>
        isOpenValue(call.arg(0, "pattern")) ||
        handlerOf(call).some((atom) => atom.kind === "unknown" && atom.open) ||
        groupsOf(call, code).some(({ isOpen, prefix }) => isOpen || isOpenValue(prefix));
      for (const call of code.contexts(mapping, needsCaller)) yield* routesOf(call, code);
      const type = declaringType(mapping.holder);
      if (type && code.derivesFrom(type, "ICarterModule", "CarterModule"))
        yield { kind: "root", symbol: mapping.holder, reason: "framework" };
    }
  },
};

function isMapping(call: Call, code: Code): boolean {
  if (call.target || !call.holder.file.isDotnet || call.argCount < 2) return false;
  if (call.name !== "Map") return true;
  // Object mappers have the name too, and so has a branch of the middleware pipeline.
  if (/Mapper|IApplicationBuilder/.test(call.receiverType?.name ?? "")) return false;
  if (!stringsOf(call.arg(0)).some((path) => path.startsWith("/"))) return false;
  return handlerOf(call).some((atom) => {
    if (atom.kind === "symbol") return atom.symbol.parameters?.[0]?.type?.name !== "IApplicationBuilder";
    if (atom.kind !== "lambda") return false;
    const slot = atom.expr.parameters[0]?.slot;
    return !code.body(atom.env.point.holder).sites.some(({ expr }) => {
      const callee = expr.kind === "call" && expr.callee.kind === "name" ? expr.callee : undefined;
      const builder = callee?.target && expr.kind === "call" ? expr.args[0] : callee?.on;
      return builder?.kind === "local" && builder.slot === slot && /^(Use|Run|Map)/.test(callee?.name ?? "");
    });
  });
}

function handlerOf(call: Call): Value {
  const index = call.name === "MapMethods" ? 2 : 1;
  return call.arg(index, "handler").length > 0 ? call.arg(index, "handler") : call.arg(index, "requestDelegate");
}

function runnableOf(atom: Atom): Runnable[] {
  if (atom.kind === "lambda") return [{ lambda: atom.expr, holder: atom.env.point.holder }];
  return atom.kind === "symbol" ? [{ symbol: atom.symbol }] : [];
}

function* routesOf(call: Call, code: Code): Iterable<Fact> {
  const handlers = handlerOf(call).flatMap(runnableOf);
  const methods =
    call.name === "MapMethods" ? verbsIn(call.arg(1, "httpMethods")) : [call.name.slice(3).toUpperCase() || "ANY"];
  // Under a project's own wrapper, the route is declared where its handler is named.
  let naming = call;
  while (naming.env.frame.call && isPassedOn(naming)) naming = naming.env.frame.call;
  const { holder, at } = naming;
  const paths = pathsOf(call, code);
  if (paths.length === 0 || methods.length === 0) {
    yield { kind: "gap", gap: { kind: "route", name: call.name, reason: "route_not_fixed" }, holder, at };
    return;
  }
  for (const path of paths) for (const method of methods) yield { kind: "route", method, path, handlers, holder, at };
  for (const expr of naming.expr.kind === "call" ? naming.expr.args : []) {
    if (expr.kind === "name" && handlers.some((it) => "symbol" in it && it.symbol.id === expr.target))
      yield { kind: "listing", expr };
  }
}

function isPassedOn({ expr, holder }: Call): boolean {
  const delegates = holder.parameters?.filter(({ type }) => /Delegate$|^(Func|Action)$/.test(type?.name ?? "")) ?? [];
  return (
    expr.kind === "call" &&
    expr.args.some((arg) => arg.kind === "local" && delegates.some(({ slot }) => slot === arg.slot))
  );
}

/** The paths of what a call maps, under its groups and versions. */
export function pathsOf(call: Call, code: Code): string[] {
  const own = ownVersions(call, code);
  return groupsOf(call, code).flatMap((group) =>
    stringsOf(concat([modulePrefix(call, code), scannedPrefix(group, call, code), text("/"), call.arg(0, "pattern")]))
      .flatMap((template) => withVersions(template, own.length > 0 ? own : group.versions, code))
      .map(fromAspNetTemplate),
  );
}

/** Those that the calls chained behind the mapping give. */
function ownVersions({ expr: mapping, env, holder }: Call, code: Code): string[] {
  return code.body(holder).sites.flatMap((point) => {
    const { expr } = point;
    if (expr.kind !== "call" || expr.callee.kind !== "name" || !/^(MapTo|Has)ApiVersion$/.test(expr.callee.name))
      return [];
    let inner = expr.callee.on;
    while (inner !== mapping && inner?.kind === "call" && inner.callee.kind === "name") inner = inner.callee.on;
    const call = inner === mapping ? callAt(expr, { ...env, point }) : undefined;
    return call ? versionsIn(call) : [];
  });
}

/** A Carter module hands its prefix to its base class. */
function modulePrefix({ holder }: Call, code: Code): Value {
  const type = declaringType(holder);
  if (!type || !code.derivesFrom(type, "CarterModule")) return text("");
  return (
    code
      .calls("constructor")
      .find((call) => call.holder.owner === type && call.argCount > 0)
      ?.arg(0) ?? text("")
  );
}
