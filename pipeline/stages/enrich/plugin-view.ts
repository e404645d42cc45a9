import type { CallGraph } from "./calls/call-graph.ts";
import { contextsOf } from "./calls/callers.ts";
import type { Point } from "./code/body.ts";
import { type CodeSymbol, isClass } from "./code/code-symbol.ts";
import type { Code } from "./plugin.ts";
import { union } from "./values/alternatives.ts";
import { startEnv } from "./values/frames.ts";
import { resultOf } from "./values/invoke.ts";
import { symbolValue } from "./values/members.ts";
import { type Env, evaluate, type Machine } from "./values/value.ts";
import { viewAttribute, viewCall } from "./values/view-call.ts";

export function pluginView(machine: Machine, graph?: CallGraph): Code {
  const { code, restingFrame } = machine;
  const envAt = (point: Point): Env => ({ frame: restingFrame(point.holder), point });

  function derivesFrom(type: CodeSymbol, ...names: readonly string[]): boolean {
    return code.hierarchy.supertypes(type).some(({ name, symbol }) => symbol !== type.id && names.includes(name));
  }

  return {
    ...code,
    derivesFrom,
    classes: code.symbols.all.filter((symbol) => isClass(symbol) && !symbol.file.isTest),
    calls: (...names) => names.flatMap((name) => code.sitesNamed(name).map((site) => viewCall(site.expr, envAt(site)))),
    reads: (symbol) =>
      code
        .readsOf(symbol)
        .map((site) => Object.assign(viewCall(site.expr, envAt(site)), { member: site.member?.name })),
    assignments: (name) =>
      code.assignmentsNamed(name).flatMap((write) => {
        const { to, holder } = write;
        if (to.kind !== "name") return [];
        return [
          {
            holder,
            at: to,
            receiver: () => evaluate(to.on, envAt(write)),
            value: () => evaluate(write.value, envAt(write)),
          },
        ];
      }),
    contexts: (call, needsCaller) => (graph ? contextsOf(call, needsCaller, graph, machine) : [call]),
    attributes: (symbol, ...names) =>
      (symbol.attributes ?? [])
        .filter(({ type }) => {
          const own = code.symbols.get(type.symbol);
          return (
            names.includes(type.name) || (own && derivesFrom(own, ...names, ...names.map((name) => `${name}Attribute`)))
          );
        })
        .map((attribute) => viewAttribute(attribute, startEnv(restingFrame(symbol)))),
    valueOf: (symbol) => symbolValue(symbol, restingFrame(symbol)),
    resultOf: (value) => union(value.map((atom) => resultOf(atom, machine))),
  };
}
