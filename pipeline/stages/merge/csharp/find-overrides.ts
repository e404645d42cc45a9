import type { Declaration } from "../../../../schemas/bound.ts";
import { ancestorsOf, signatureOf } from "./hierarchy.ts";
import type { Found, SymbolTable, Type, TypeDef } from "./model.ts";
import { basesOf, resolveType } from "./resolve-type.ts";
import { startInference, substitute, substitutionOf } from "./substitute.ts";
import { isInterface, isValueType, NONE, sameType, selfOf, UNKNOWN } from "./types.ts";

type Override = NonNullable<Declaration["overrides"]>[number];

/** Interfaces that only a base class lists are answered there. */
export function findOverrides(def: TypeDef, table: SymbolTable): Override[] {
  if (basesOf(def).length === 0) return [];
  const self = selfOf(def);
  const classes = ancestorsOf(self, table).filter((it) => it === self || !isInterface(it));
  const pairs = new Map<string, Override>();
  function add(member: Found | undefined, contract: Found | undefined): void {
    const from = member?.member.id;
    const to = contract?.member.id;
    if (from !== undefined && to !== undefined && from !== to)
      pairs.set(`${from} ${to}`, { member: from, contract: to });
  }

  for (const own of membersOf(self))
    if (own.member.fact.modifiers.includes("override"))
      add(
        own,
        counterpart(own, classes.slice(1), (it) => !it.member.fact.implements),
      );

  for (const face of basesOf(def)
    .filter(isInterface)
    .flatMap((it) => ancestorsOf(it, table)))
    for (const contract of face.def?.id === undefined ? [] : membersOf(face)) {
      const isExplicit = ({ member, owner }: Found): boolean =>
        member.fact.implements !== undefined &&
        sameType(substitute(resolveType(member.fact.implements, member.scope), substitutionOf(owner)), face);
      const isImplicit = ({ member }: Found): boolean =>
        def.kind !== "interface" && !member.fact.implements && member.fact.visibility === "public";
      add(counterpart(contract, classes, isExplicit) ?? counterpart(contract, classes, isImplicit), contract);
    }
  return [...pairs.values()];
}

function membersOf(owner: Type): Found[] {
  const found: Found[] = [];
  for (const members of owner.def?.members.values() ?? []) for (const member of members) found.push({ member, owner });
  return found;
}

/** The nearest member with the same signature or, failing that, the only one of the same shape. */
function counterpart(wanted: Found, owners: readonly Type[], accept: (found: Found) => boolean): Found | undefined {
  const { fact, typeParameters } = wanted.member;
  const shaped: Found[] = [];
  for (const owner of owners)
    for (const member of owner.def?.members.get(fact.name) ?? NONE) {
      const isShaped =
        member.fact.parameters?.length === fact.parameters?.length &&
        member.typeParameters.length === typeParameters.length;
      if (isShaped && accept({ member, owner })) shaped.push({ member, owner });
    }
  if (shaped.length === 0) return undefined;
  const typesOf = ({ member, owner }: Found): Type[] => {
    const substitution = startInference(owner, member.typeParameters, typeParameters);
    return signatureOf(member).parameters.map((it) => substitute(it.type, substitution));
  };
  const expected = typesOf(wanted);
  const agrees = (found: Found, isStrict: boolean): boolean =>
    typesOf(found).every((type, index) => {
      const other = expected[index] ?? UNKNOWN;
      if (!isStrict && (!type.def || !other.def)) return true;
      return sameType(type, other) && (!isValueType(type) || type.nullable === other.nullable);
    });
  return (
    shaped.find((it) => agrees(it, true)) ?? (shaped.length === 1 ? shaped.find((it) => agrees(it, false)) : undefined)
  );
}
