import type { Context } from "./context.ts";
import { convert, Fit, infer } from "./convert.ts";
import { ancestorLike, hasLibraryBase, isAccessible, signatureOf } from "./hierarchy.ts";
import type { Found, Scope, Type } from "./model.ts";
import { importsOf, isVisible, resolveType } from "./resolve-type.ts";
import { startInference, substitute } from "./substitute.ts";
import { isEstate, NONE, UNKNOWN } from "./types.ts";

/** The estate's extension members in scope, in groups from the innermost namespace outwards. */
export function findExtensions(context: Context, name: string): readonly (readonly Found[])[] {
  const { table, self } = context;
  if (!table.extensionNames.has(name)) return NONE;
  const { view } = context.scope;
  const groups: Found[][] = [];
  const add = (declared: readonly Found[] | undefined): void => {
    const seen = declared?.filter(({ member }) => isVisible(member.owner, view) && isAccessible(member, self, table));
    if (seen?.length) groups.push(seen);
  };
  for (let scope: Scope | undefined = context.scope; scope; scope = scope.parent) {
    if (!scope.namespace) continue;
    add(scope.namespace.extensions.get(name));
    const { namespaces, statics } = importsOf(scope);
    let imported: readonly Found[] | undefined;
    for (const namespace of namespaces) {
      const declared = namespace.extensions.get(name);
      if (declared) imported = imported ? imported.concat(declared) : declared;
    }
    for (const { def } of statics) {
      const declared = def?.namespace.extensions
        .get(name)
        ?.filter((it) => it.member.owner === def && !imported?.includes(it));
      if (declared) imported = imported ? imported.concat(declared) : declared;
    }
    add(imported);
  }
  return groups;
}

/** The properties and static members of `extension` blocks that apply to a type. */
export function findBlockMembers(context: Context, name: string, on: Type): readonly { found: Found; type: Type }[] {
  if (!context.table.extensionNames.has(name)) return NONE;
  return findExtensions(context, name)
    .flat()
    .flatMap((found) => {
      const { fact, scope, typeParameters } = found.member;
      if (!fact.receiver) return [];
      const receiver = resolveType(fact.receiver.type, scope);
      const inferred = startInference(UNKNOWN, typeParameters);
      infer(receiver, on, inferred, typeParameters, context.table);
      if (convert(on, substitute(receiver, inferred), context.table) > Fit.implicit) return [];
      return { found, type: substitute(signatureOf(found.member).type, inferred) };
    });
}

/** For a method group such as `order.IsOpen`. A library's type may have a property of that name, so it gets none. */
export function findExtensionMethods(context: Context, name: string, on: Type): readonly Found[] {
  if (!isEstate(on) || hasLibraryBase(on, context.table)) return NONE;
  return findExtensions(context, name)
    .flat()
    .filter(({ member }) => {
      const receiver = member.fact.receiver ? undefined : signatureOf(member).parameters[0]?.type;
      return receiver && (receiver.parameter !== undefined || ancestorLike(on, receiver, context.table) !== undefined);
    });
}

export function findExtensionProperty(
  context: Context,
  name: string,
  on: Type,
): { found: Found; type: Type } | undefined {
  return findBlockMembers(context, name, on).find((it) => it.found.member.fact.kind === "property");
}
