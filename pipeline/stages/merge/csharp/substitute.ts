import type { Inference, Substitution, Type, TypeParameter } from "./model.ts";
import { asNullable, isValueType, NONE, UNKNOWN, withArgs } from "./types.ts";

export function substitutionOf({ def, args }: Type): Substitution {
  return { parameters: def?.typeParameters ?? NONE, args };
}

/** The owner's type arguments, then those given for a member's own parameters; the rest are unknown as yet. */
export function startInference(owner: Type, own: readonly Type[], given: readonly Type[] = NONE): Inference {
  const outer = owner.def?.typeParameters ?? NONE;
  const args: Type[] = [];
  for (let index = 0; index < outer.length; index++) args.push(owner.args[index] ?? UNKNOWN);
  for (let index = 0; index < own.length; index++) args.push(given[index] ?? UNKNOWN);
  return { parameters: outer.length === 0 ? own : own.length === 0 ? outer : outer.concat(own), args };
}

/** -1 where it is not among them. */
export function placeOf(parameter: TypeParameter, parameters: readonly Type[]): number {
  for (let index = 0; index < parameters.length; index++) if (parameters[index]?.parameter === parameter) return index;
  return -1;
}

export function substitute(type: Type, substitution: Substitution): Type {
  if (!type.hasParameters) return type;
  if (!type.parameter) return withArgs(type, substituteAll(type.args, substitution));
  const place = placeOf(type.parameter, substitution.parameters);
  if (place < 0) return type;
  const value = substitution.args[place] ?? UNKNOWN;
  return type.nullable && isValueType(value) ? asNullable(value) : value;
}

export function substituteAll(types: readonly Type[], substitution: Substitution): Type[] {
  const substituted: Type[] = [];
  for (const type of types) substituted.push(substitute(type, substitution));
  return substituted;
}
