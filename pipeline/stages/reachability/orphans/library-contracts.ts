import type { Declaration } from "../../../../schemas/bound.ts";
import type { SymbolId, TypeRef } from "../../../../schemas/expression.ts";

/** What the estate's types owe to libraries, whose own types are no nodes of the graph. */
export interface LibraryContracts {
  /** For each type that extends or implements a library's type at any remove, those types by name. */
  readonly bases: ReadonlyMap<SymbolId, ReadonlyMap<string, TypeRef>>;
  /** The first of a library's attributes or decorators on a symbol, other than those for the compiler. */
  readonly marks: ReadonlyMap<SymbolId, string>;
}

const INERT_MARKS =
  /^(Obsolete|SuppressMessage|ExcludeFromCodeCoverage|MethodImpl|Conditional|Pure|Serializable|NonAction|Debugger\w+|(Un)?[Ss]upportedOSPlatform|Requires\w+Code|EditorBrowsable|AttributeUsage|DoesNotReturn|(Member)?NotNull\w*)$/;

export function libraryContracts(declarations: readonly Declaration[]): LibraryContracts {
  const subtypes = new Map<SymbolId, Set<SymbolId>>();
  const pending: (readonly [type: SymbolId, base: TypeRef])[] = [];
  for (const { id, bases = [] } of declarations) {
    for (const base of bases) {
      if (base.symbol === undefined) pending.push([id, base]);
      else subtypes.set(base.symbol, (subtypes.get(base.symbol) ?? new Set<SymbolId>()).add(id));
    }
  }
  const bases = new Map<SymbolId, Map<string, TypeRef>>();
  for (const [type, base] of pending) {
    if (bases.get(type)?.has(base.name)) continue;
    bases.set(type, (bases.get(type) ?? new Map<string, TypeRef>()).set(base.name, base));
    for (const subtype of subtypes.get(type) ?? []) pending.push([subtype, base]);
  }
  const marks = new Map<SymbolId, string>();
  for (const { id, attributes } of declarations) {
    const mark = attributes?.find(({ type }) => type.symbol === undefined && !INERT_MARKS.test(type.name));
    if (mark) marks.set(id, mark.type.name);
  }
  return { bases, marks };
}
