import type { UnresolvedUse, Use } from "../../../../schemas/bound.ts";
import {
  type At,
  type NameSyntax,
  type Syntax,
  type TypeSyntax,
  unpackPosition,
} from "../../../../schemas/csharp-facts.ts";
import type { Expr, LocalExpr, SymbolId } from "../../../../schemas/expression.ts";
import type { Relation } from "../../../../schemas/vocabulary.ts";
import type { Entity, Found, Member, Scope, SymbolTable, Type, TypeDef } from "./model.ts";
import { resolveType } from "./resolve-type.ts";
import { toRef, UNKNOWN } from "./types.ts";

export interface Typed {
  readonly expr: Expr;
  readonly type: Type;
}

/** Methods of one name, before the arguments choose among them. `found` is empty where the estate declares none. */
export interface MethodGroup {
  readonly kind: "methods";
  readonly syntax: NameSyntax;
  readonly typeArgs: readonly Type[];
  readonly found: readonly Found[];
  readonly receiver: Typed | undefined;
  /** The type that qualifies a static call. */
  readonly qualifier: Typed | undefined;
  readonly local: Local | undefined;
}

/** An argument without `bound` takes its type from the parameter, and is bound once the overload is chosen. */
export interface Argument {
  readonly name: string | undefined;
  readonly byReference: true | undefined;
  readonly syntax: Syntax | undefined;
  readonly bound: Typed | undefined;
  readonly group: MethodGroup | undefined;
  /** The types that a lambda writes for its parameters. */
  readonly takes: readonly Type[] | undefined;
}

export type Meaning =
  | ({ readonly kind: "value" } & Typed)
  | ({ readonly kind: "type" } & Typed)
  | (Extract<Entity, { kind: "namespace" }> & { readonly syntax: NameSyntax })
  | MethodGroup;

export interface Local extends Typed {
  readonly kind: "value";
  readonly expr: LocalExpr;
  /** Set for a local function. */
  readonly function: Member | undefined;
}

interface Locals {
  readonly parent: Locals | undefined;
  names: Map<string, Local> | undefined;
}

/** What binding one file gathers. */
interface FileOutput {
  readonly uses: Use[];
  readonly unresolved: UnresolvedUse[];
  readonly counts: { bound: number; candidates: number; external: number; unresolved: number };
  readonly primaryParameters: Map<TypeDef, ReadonlyMap<string, Local>>;
  /** The names that were looked for in the whole estate. */
  readonly asked: Set<string>;
  slots: number;
  /** The last position bound, where a call without a name is placed. */
  place: At;
}

export interface Context {
  readonly table: SymbolTable;
  readonly output: FileOutput;
  readonly from: SymbolId;
  readonly scope: Scope;
  readonly self: TypeDef | undefined;
  readonly locals: Locals;
  /** In an initialiser, a primary constructor's parameter hides the member of its name. */
  readonly isInitializer: boolean;
  /** Set while a lambda is bound only to learn its type. */
  readonly isTrial: boolean;
  /** What `return` should give, and what it was seen to. */
  readonly returns: { readonly expected: Type; readonly seen: Type[] } | undefined;
  /** The component whose tag encloses the markup being bound. */
  readonly component: Type | undefined;
  /** Every kind of syntax holds the others, so their binders recur through this. */
  readonly binder: (context: Context, syntax: Syntax, expected: Type) => Typed;
}

export function bind(context: Context, syntax: Syntax, expected: Type = UNKNOWN): Typed {
  return context.binder(context, syntax, expected);
}

/** A copy to adjust before it is used. */
export function derive(context: Context): { -readonly [Key in keyof Context]: Context[Key] } {
  const { table, output, from, scope, self, locals, isInitializer, isTrial, returns, component, binder } = context;
  return { table, output, from, scope, self, locals, isInitializer, isTrial, returns, component, binder };
}

export function newOutput(place: At): FileOutput {
  return {
    uses: [],
    unresolved: [],
    counts: noCounts(),
    primaryParameters: new Map(),
    asked: new Set(),
    slots: 0,
    place,
  };
}

/** Goes on from `output`, but whatever it records is thrown away. */
export function unrecorded(output: FileOutput, primaryParameters = output.primaryParameters): FileOutput {
  const { asked, slots, place } = output;
  return { uses: [], unresolved: [], counts: noCounts(), primaryParameters, asked, slots, place };
}

function noCounts(): FileOutput["counts"] {
  return { bound: 0, candidates: 0, external: 0, unresolved: 0 };
}

export function newLocals(parent?: Locals): Locals {
  return { parent, names: undefined };
}

/** An argument that no syntax spells, such as an extension's receiver. */
export function impliedArgument(bound: Typed | undefined): Argument {
  return { name: undefined, byReference: undefined, syntax: undefined, bound, group: undefined, takes: undefined };
}

export function bindAll(context: Context, items: readonly Syntax[]): Expr[] {
  return items.map((it) => context.binder(context, it, UNKNOWN).expr);
}

export function untyped(expr: Expr): Typed {
  return { expr, type: UNKNOWN };
}

export function nested(outer: Context): ReturnType<typeof derive> {
  const context = derive(outer);
  context.locals = newLocals(outer.locals);
  return context;
}

export function newLocal(output: FileOutput, name: string, type: Type, callable?: Member): Local {
  const expr: LocalExpr = { kind: "local", name, slot: output.slots++, type: toRef(type) };
  return { kind: "value", expr, type, function: callable };
}

export function declareLocal(context: Context, name: string, type: Type, callable?: Member): Local {
  const local = newLocal(context.output, name, type, callable);
  (context.locals.names ??= new Map()).set(name, local);
  return local;
}

export function findLocal(context: Context, name: string): Local | undefined {
  for (let locals: Locals | undefined = context.locals; locals; locals = locals.parent) {
    const local = locals.names?.get(name);
    if (local) return local;
  }
  return undefined;
}

/** Without a target, the name is a library's. A `rule` says why the use is only inferred. */
export function recordUse(
  context: Context,
  at: At,
  target: SymbolId | undefined,
  relation: Relation,
  rule?: string,
): void {
  const { output, from } = context;
  output.place = at;
  output.counts[target === undefined ? "external" : "bound"]++;
  if (target === undefined) return;
  const { line, column } = unpackPosition(at);
  output.uses.push(
    rule
      ? { from, target, relation, line, column, confidence: "inferred", rule }
      : { from, target, relation, line, column },
  );
}

export function recordCandidates(context: Context, at: At, targets: readonly SymbolId[], relation: Relation): void {
  const { output, from } = context;
  const { line, column } = unpackPosition(at);
  output.counts.candidates++;
  for (const target of targets)
    output.uses.push({ from, target, relation, line, column, confidence: "possible", rule: "overload" });
}

export function recordUnresolved(
  context: Context,
  { name, at }: Pick<NameSyntax, "name" | "at">,
  reason: string,
): void {
  context.output.counts.unresolved++;
  const { line, column } = unpackPosition(at);
  context.output.unresolved.push({ from: context.from, name, reason, line, column });
}

/** Resolves a type and records its names; `relation` is for the outermost. */
export function bindType(context: Context, syntax: TypeSyntax | undefined, relation: Relation = "references"): Type {
  if (!syntax) return UNKNOWN;
  return resolveType(syntax, context.scope, (name, type) => {
    // Position zero marks a name that the file implies and does not spell.
    if (!type.parameter && name.at !== 0)
      recordUse(context, name.at, type.def?.id, name === syntax ? relation : "references");
  });
}
