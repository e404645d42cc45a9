import type { Attribute } from "../../../../schemas/bound.ts";
import { type AttributeFact, type NamedTypeSyntax, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import { bindConstruction, bindSetMember } from "./bind-creation.ts";
import { bind, bindType, type Context } from "./context.ts";
import { ancestorsOf } from "./hierarchy.ts";
import { resolveType } from "./resolve-type.ts";
import { isEstate, toArgumentRef } from "./types.ts";

const SUFFIX = "Attribute";

export function bindAttributes(context: Context, facts: readonly AttributeFact[] | undefined): Attribute[] | undefined {
  if (!facts?.length) return undefined;
  return facts.map((fact) => {
    const type = bindType(context, spelledInFull(context, fact.type));
    const { args, names, target } = bindConstruction(context, type, fact.args);
    const values = fact.properties.map((it) => bind(context, it.value, bindSetMember(context, it.name, type)).expr);
    const ref = toArgumentRef(type);
    const { line, column } = unpackPosition(fact.type.at);
    const name =
      ref.name.length > SUFFIX.length && ref.name.endsWith(SUFFIX) ? ref.name.slice(0, -SUFFIX.length) : ref.name;
    return {
      line,
      column,
      type: isEstate(type) ? ref : { name, symbol: undefined, args: ref.args, parameter: ref.parameter },
      target,
      args: values.length === 0 ? args : args.concat(values),
      names:
        values.length === 0
          ? names
          : [...(names ?? args.map(() => null)), ...fact.properties.map((it) => it.name.name)],
    };
  });
}

function spelledInFull({ scope, table }: Context, syntax: NamedTypeSyntax): NamedTypeSyntax {
  const { name, at, args, on } = syntax;
  if (name.endsWith(SUFFIX)) return syntax;
  const short = resolveType(syntax, scope);
  // The estate's own class `Route` or `Table` is no attribute.
  const isShort = isEstate(short) && ancestorsOf(short, table).some((it) => it.name.endsWith(SUFFIX));
  return isShort ? syntax : { kind: "named", name: name + SUFFIX, at, args, on };
}
