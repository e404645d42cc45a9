import type { ts } from "../compiler.js";
import type { TypeRef } from "../../../../../schemas/expression.ts";
import type { ScriptProgram } from "../program/create-program.ts";
import { indexSymbols } from "../symbols/index-symbols.ts";
import type { Meaning, Side } from "./meaning.ts";

export interface QuickType {
  readonly type: ts.Type;
  /** Its type arguments were not worked out, so only its members are to be trusted. */
  readonly isOpen: boolean;
}

/** What the files of one program share. */
export interface Resolver {
  readonly checker: ts.TypeChecker;
  readonly imported: ScriptProgram["imported"];
  /** Every name that a member access could mean in the estate. No other is worth the checker's time. */
  readonly memberNames: ReadonlySet<string>;
  /** Those that a declaration bears: only these can be unresolved. */
  readonly declaredNames: ReadonlySet<string>;
  readonly declaredTypes: Map<ts.Node, TypeRef | undefined>;
  readonly quickTypes: Map<ts.Node, QuickType | undefined>;
  readonly checkedTypes: Map<ts.Type, TypeRef | undefined>;
  readonly meanings: Readonly<Record<Side, Map<ts.Symbol, Meaning>>>;
}

export function createResolver({ program, imported }: ScriptProgram): Resolver {
  const checker = program.getTypeChecker();
  const tables = program.getSourceFiles().flatMap((source) => indexSymbols(source) ?? []);
  const symbols = tables
    .flatMap((table) => table.symbols)
    .filter(({ kind, inline }) => !(inline && kind === "function"));
  const declaredNames = new Set(symbols.map(({ name }) => name));
  const memberNames = new Set([...declaredNames, ...tables.flatMap((table) => [...table.aliases])]);
  // A nested function can leave its parent as a member of the same name.
  for (const { name } of tables.flatMap((table) => table.symbols)) if (memberNames.has(name)) declaredNames.add(name);
  return {
    checker,
    imported,
    memberNames,
    declaredNames,
    declaredTypes: new Map(),
    quickTypes: new Map(),
    checkedTypes: new Map(),
    meanings: { value: new Map(), type: new Map() },
  };
}
