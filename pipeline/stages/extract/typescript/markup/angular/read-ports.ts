import { ts } from "../../compiler.js";
import type { Resolver } from "../../resolve/create-resolver.ts";
import { keyText } from "../../symbols/syntax-shapes.ts";
import { angularCall, decoratorsOf, lineageOf, optionsOf, textOf } from "./read-decorated.ts";

/** A directive's members, by the names that markup gives them. */
export interface Ports {
  readonly inputs: ReadonlyMap<string, string>;
  readonly outputs: ReadonlyMap<string, string>;
}

export function readPorts(resolver: Resolver, node: ts.ClassDeclaration): Ports {
  const ports = { inputs: new Map<string, string>(), outputs: new Map<string, string>() };
  for (const type of lineageOf(resolver, node).toReversed()) {
    for (const side of ["inputs", "outputs"] as const) {
      const lists = decoratorsOf(resolver, type).flatMap(({ args }) => optionsOf(args[0]).get(side) ?? []);
      for (const item of lists.filter(ts.isArrayLiteralExpression).flatMap((list) => list.elements)) {
        const [member, alias] = textOf(resolver, item)?.split(/\s*:\s*/) ?? [];
        if (member) ports[side].set(alias ?? member, member);
      }
    }
    for (const member of type.members) {
      const name = keyText(member.name);
      if (name === undefined) continue;
      const value = ts.isPropertyDeclaration(member) ? member.initializer : undefined;
      const signal = value && angularCall(resolver, value);
      for (const call of signal ? [signal] : decoratorsOf(resolver, member)) {
        const last = call.args.at(-1);
        const alias = textOf(resolver, optionsOf(last).get("alias") ?? (signal ? undefined : last)) ?? name;
        if (/^(?:Input|input|model)$/.test(call.name)) ports.inputs.set(alias, name);
        if (/^(?:Output|output|outputFromObservable)$/.test(call.name)) ports.outputs.set(alias, name);
        if (call.name === "model") ports.outputs.set(`${alias}Change`, name);
      }
    }
  }
  return ports;
}
