import { type CodeSymbol, isClass } from "./code/code-symbol.ts";
import type { Code } from "./plugin.ts";
import { union } from "./values/alternatives.ts";
import { startEnv } from "./values/frames.ts";
import { resultOf } from "./values/invoke.ts";
import { symbolValue } from "./values/members.ts";
import type { Machine } from "./values/value.ts";
import { viewAttribute, viewCall } from "./values/view-call.ts";

export function pluginView(machine: Machine): Code {
  const { code, restingFrame } = machine;

  function derivesFrom(type: CodeSymbol, ...names: readonly string[]): boolean {
    return code.hierarchy.supertypes(type).some(({ name, symbol }) => symbol !== type.id && names.includes(name));
  }

  return {
    ...code,
    derivesFrom,
    classes: code.symbols.all.filter((symbol) => isClass(symbol) && !symbol.file.isTest),
    calls: (...names) =>
      names.flatMap((name) =>
        code.sitesNamed(name).map((site) => viewCall(site.expr, { frame: restingFrame(site.holder), point: site })),
      ),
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
