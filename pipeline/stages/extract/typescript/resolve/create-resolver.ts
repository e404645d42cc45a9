import type { ts } from "../compiler.js";
import type { TypeRef } from "../../../../../schemas/expression.ts";
import type { ScriptProgram } from "../program/create-program.ts";
import type { Outline } from "../script-job.ts";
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
  /** Emptied after each file, so that it stays small. */
  readonly symbols: Map<ts.Node, ts.Symbol | undefined>;
  readonly thisTypes: Map<ts.Node, QuickType>;
  readonly declaredTypes: Map<ts.Node, TypeRef | undefined>;
  readonly quickTypes: Map<ts.Node, QuickType | undefined>;
  readonly checkedTypes: Map<ts.Type, TypeRef | undefined>;
  readonly meanings: Readonly<Record<Side, Map<ts.Symbol, Meaning>>>;
}

export function namesIn(outlines: readonly Outline[]): Pick<Resolver, "memberNames" | "declaredNames"> {
  const declaredNames = new Set(outlines.flatMap(({ names }) => names.declared));
  const memberNames = new Set([...declaredNames, ...outlines.flatMap(({ names }) => names.aliases)]);
  // A nested function can leave its parent as a member of the same name.
  for (const name of outlines.flatMap(({ names }) => names.nested)) if (memberNames.has(name)) declaredNames.add(name);
  return { memberNames, declaredNames };
}

/** The outlines are those of the whole job, of which the program may be a part. */
export function createResolver({ program, imported }: ScriptProgram, outlines: readonly Outline[]): Resolver {
  return {
    checker: program.getTypeChecker(),
    imported,
    ...namesIn(outlines),
    symbols: new Map(),
    thisTypes: new Map(),
    declaredTypes: new Map(),
    quickTypes: new Map(),
    checkedTypes: new Map(),
    meanings: { value: new Map(), type: new Map() },
  };
}
