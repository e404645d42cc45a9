import type { Attribute } from "../../../../schemas/bound.ts";
import { type AttributeFact, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import { bindConstruction, bindSetMember } from "./bind-creation.ts";
import { bind, bindType, type Context } from "./context.ts";
import { ancestorsOf } from "./hierarchy.ts";
import { resolveType } from "./resolve-type.ts";
import { isEstate, toArgumentRef } from "./types.ts";

const SUFFIX = "Attribute";

export function bindAttributes(context: Context, facts: readonly AttributeFact[] | undefined): Attribute[] | undefined {
  if (!facts?.length) return undefined;
  return facts.map((fact) => {
    const long = { ...fact.type, name: fact.type.name + SUFFIX };
    const short = resolveType(fact.type, context.scope);
    // The estate's own class `Route` or `Table` is no attribute.
    const isShort = isEstate(short) && ancestorsOf(short, context.table).some((it) => it.name.endsWith(SUFFIX));
    const type = bindType(context, isShort || fact.type.name.endsWith(SUFFIX) ? fact.type : long);
    const { args, names, target } = bindConstruction(context, type, fact.args);
    const values = fact.properties.map((it) => bind(context, it.value, bindSetMember(context, it.name, type)).expr);
    const ref = toArgumentRef(type);
    return {
      ...unpackPosition(fact.type.at),
      type: isEstate(type) ? ref : { ...ref, name: ref.name.replace(/(?<=.)Attribute$/, "") },
      target,
      args: [...args, ...values],
      names:
        values.length === 0
          ? names
          : [...(names ?? args.map(() => null)), ...fact.properties.map((it) => it.name.name)],
    };
  });
}
