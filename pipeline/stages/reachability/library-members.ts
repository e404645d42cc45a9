import type { BoundFile } from "../../../schemas/bound.ts";
import type { SymbolId } from "../../../schemas/expression.ts";

/**
 * The methods that may override a contract outside the estate. A library's members are unknown, so these are all the
 * instance methods that are not private, on each type that extends or implements a library's type at any remove.
 */
export function libraryMembers(files: readonly BoundFile[]): ReadonlySet<SymbolId> {
  const declarations = files.flatMap((file) => file.declarations);
  const open = new Set<SymbolId>();
  const subtypes = new Map<SymbolId, Set<SymbolId>>();
  for (const { id, bases = [] } of declarations) {
    for (const { symbol } of bases) {
      if (symbol === undefined) open.add(id);
      else subtypes.set(symbol, (subtypes.get(symbol) ?? new Set<SymbolId>()).add(id));
    }
  }
  for (const type of open) for (const subtype of subtypes.get(type) ?? []) open.add(subtype);
  const members = declarations.filter(
    ({ kind, parent = "", visibility, isStatic }) =>
      kind === "method" && open.has(parent) && visibility !== "private" && !isStatic,
  );
  return new Set(members.map(({ id }) => id));
}
