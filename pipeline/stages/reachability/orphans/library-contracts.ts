import type { BoundFile } from "../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";

/** What the estate's types owe to libraries, whose own types are no nodes of the graph. */
export interface LibraryContracts {
  /** For each type that extends or implements a library's type at any remove, the names of those types. */
  readonly bases: ReadonlyMap<SymbolId, ReadonlySet<string>>;
  /** A library's members are unknown, so any instance method of such a type that is not private may override one. */
  readonly methods: ReadonlySet<SymbolId>;
  /** The first of a library's attributes or decorators on a symbol, other than those for the compiler. */
  readonly marks: ReadonlyMap<SymbolId, string>;
}

const INERT_MARKS =
  /^(Obsolete|SuppressMessage|ExcludeFromCodeCoverage|MethodImpl|Conditional|Pure|Serializable|NonAction|Debugger\w+)$/;

export function libraryContracts(files: readonly BoundFile[]): LibraryContracts {
  const declarations = files.flatMap((file) => file.declarations);
  const subtypes = new Map<SymbolId, Set<SymbolId>>();
  const pending: (readonly [type: SymbolId, base: string])[] = [];
  for (const { id, bases = [] } of declarations) {
    for (const { symbol, name } of bases) {
      if (symbol === undefined) pending.push([id, name]);
      else subtypes.set(symbol, (subtypes.get(symbol) ?? new Set<SymbolId>()).add(id));
    }
  }
  const bases = new Map<SymbolId, Set<string>>();
  for (const [type, base] of pending) {
    if (bases.get(type)?.has(base)) continue;
    bases.set(type, (bases.get(type) ?? new Set<string>()).add(base));
    for (const subtype of subtypes.get(type) ?? []) pending.push([subtype, base]);
  }
  const methods = declarations.filter(
    ({ kind, parent = "", visibility, isStatic }) =>
      kind === "method" && bases.has(parent) && visibility !== "private" && !isStatic,
  );
  const marks = new Map<SymbolId, string>();
  for (const { id, attributes } of declarations) {
    const mark = attributes?.find(({ type }) => type.symbol === undefined && !INERT_MARKS.test(type.name));
    if (mark) marks.set(id, mark.type.name);
  }
  return { bases, methods: new Set(methods.map(({ id }) => id)), marks };
}
