import type { UsingFact } from "../../../../schemas/csharp-facts.ts";
import type { Namespace, Scope, Type, TypeDef, View } from "./model.ts";
import { NONE } from "./types.ts";

export function namespaceScope(
  view: View,
  parent: Scope | undefined,
  namespace: Namespace | undefined,
  usings: readonly UsingFact[] = NONE,
): Scope {
  return {
    view,
    parent,
    namespace,
    usings,
    type: undefined,
    typeParameters: NONE,
    imports: undefined,
    lookups: undefined,
  };
}

/** Of a type or a generic method. With `type`, that type's nested ones are in scope. */
export function declarationScope(parent: Scope, typeParameters: readonly Type[], type?: TypeDef): Scope {
  const { view } = parent;
  return {
    view,
    parent,
    namespace: undefined,
    usings: NONE,
    type,
    typeParameters,
    imports: undefined,
    lookups: undefined,
  };
}
