import type { MemberFact } from "../../../../schemas/csharp-facts.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { Member, Scope, Type, TypeDef } from "./model.ts";

export function newMember(
  id: SymbolId | undefined,
  fact: MemberFact,
  owner: TypeDef,
  scope: Scope,
  typeParameters: readonly Type[],
  isStatic: boolean,
): Member {
  const isOpen = id === undefined || fact.visibility === "public" || fact.visibility === "internal";
  return {
    id,
    fact,
    owner,
    scope,
    typeParameters,
    isStatic,
    isMethod: fact.kind === "method",
    isOpen,
    signature: undefined,
  };
}
