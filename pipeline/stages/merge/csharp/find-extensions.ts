import type { Context } from "./context.ts";
import { convert, Fit, infer } from "./convert.ts";
import { ancestorLike, hasLibraryBase, isAccessible, signatureOf } from "./hierarchy.ts";
import type { Found, Member, Scope, Type } from "./model.ts";
import { importsOf, isVisible, resolveType } from "./resolve-type.ts";
import { isEstate, pairUp, selfOf, substitute } from "./types.ts";

function asFound(member: Member): Found {
  return { member, owner: selfOf(member.owner) };
}

/** The estate's extension members in scope, in groups from the innermost namespace outwards. */
export function findExtensions(context: Context, name: string): Found[][] {
  const { table, self } = context;
  if (!table.extensionNames.has(name)) return [];
  const groups: Found[][] = [];
  for (let scope: Scope | undefined = context.scope; scope; scope = scope.parent) {
    if (!scope.namespace) continue;
    const { view } = scope;
    const { namespaces, statics } = importsOf(scope);
    const imported = [
      ...namespaces.flatMap((it) => it.extensions.get(name) ?? []),
      ...statics.flatMap(({ def }) => def?.namespace.extensions.get(name)?.filter((it) => it.owner === def) ?? []),
    ];
    for (const members of [scope.namespace.extensions.get(name) ?? [], imported]) {
      const seen = [...new Set(members)].filter((it) => isVisible(it.owner, view) && isAccessible(it, self, table));
      if (seen.length > 0) groups.push(seen.map(asFound));
    }
  }
  return groups;
}

export function findLibraryExtensions(context: Context, name: string): Found[] {
  return context.table.library.extensions.get(name)?.map(asFound) ?? [];
}

/** The properties and static members of `extension` blocks that apply to a type. */
export function findBlockMembers(context: Context, name: string, on: Type): { found: Found; type: Type }[] {
  return findExtensions(context, name)
    .flat()
    .flatMap((found) => {
      const { fact, scope, typeParameters } = found.member;
      if (!fact.receiver) return [];
      const receiver = resolveType(fact.receiver.type, scope);
      const inferred = pairUp(typeParameters, []);
      infer(receiver, on, inferred, typeParameters, context.table);
      if (convert(on, substitute(receiver, inferred), context.table) > Fit.implicit) return [];
      return { found, type: substitute(signatureOf(found.member).type, inferred) };
    });
}

/** For a method group such as `order.IsOpen`. A library's type may have a property of that name, so it gets none. */
export function findExtensionMethods(context: Context, name: string, on: Type): Found[] {
  if (!isEstate(on) || hasLibraryBase(on, context.table)) return [];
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
