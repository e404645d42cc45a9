import type { ts } from "ts-morph";
import type { TypeRef } from "../../../../../schemas/expression.ts";
import type { ScriptProgram } from "../program/create-program.ts";
import { indexSymbols } from "../symbols/index-symbols.ts";

/** What the files of one program share. */
export interface Resolver {
  readonly checker: ts.TypeChecker;
  readonly imported: ScriptProgram["imported"];
  /** Every name that a member access could mean in the estate. No other is worth the checker's time. */
  readonly memberNames: ReadonlySet<string>;
  readonly declaredTypes: Map<ts.Node, TypeRef | undefined>;
}

export function createResolver({ program, imported }: ScriptProgram): Resolver {
  const checker = program.getTypeChecker();
  const memberNames = new Set<string>();
  for (const table of program.getSourceFiles().flatMap((source) => indexSymbols(source) ?? [])) {
    for (const name of table.aliases) memberNames.add(name);
    for (const { kind, name, inline } of table.symbols) if (!(inline && kind === "function")) memberNames.add(name);
  }
  return { checker, imported, memberNames, declaredTypes: new Map() };
}
