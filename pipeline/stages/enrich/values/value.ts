// What an expression can evaluate to. Everything below the top of a value is computed on demand.
import type { Expr, FunctionExpr, Position, TypeRef } from "../../../../schemas/expression.ts";
import type { Point, Site } from "../code/body.ts";
import type { CodeIndex } from "../code/code-index.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";
import type { Hole, Template } from "./template.ts";

/** The alternatives; empty where there is none, as for an argument that was left out. */
export type Value = readonly Atom[];

export type Atom = Shape & {
  /** The tests under which it arises, each with a `+` or `-` in front, so that a verb stays with its path. */
  readonly when?: readonly string[];
  /** Properties that were assigned after it was made. */
  readonly patches?: ReadonlyMap<string, () => Value>;
};

export type Shape =
  | { readonly kind: "text"; readonly template: Template }
  | { readonly kind: "constant"; readonly value: number | boolean | null }
  | ({ readonly kind: "unknown"; readonly type?: TypeRef } & Hole)
  | {
      readonly kind: "object";
      readonly expr: Expr;
      readonly holder: CodeSymbol;
      readonly names: () => readonly string[];
      readonly get: (name: string) => Value;
    }
  | { readonly kind: "array"; readonly items: () => readonly Value[] }
  | Instance
  /** A function, class or module of the estate. */
  | { readonly kind: "symbol"; readonly symbol: CodeSymbol; readonly closure?: Frame; readonly self?: () => Value }
  | { readonly kind: "lambda"; readonly expr: FunctionExpr; readonly env: Env }
  | { readonly kind: "type"; readonly type: TypeRef }
  | { readonly kind: "element"; readonly call: Call }
  | LibraryValue;

/** An object of one of the estate's classes. */
export interface Instance {
  readonly kind: "instance";
  readonly symbol: CodeSymbol;
  readonly typeArgs?: readonly TypeRef[];
  readonly creation?: Call;
  /** A caller could still say which object it is. */
  readonly open?: boolean;
  /** What has been worked out about it: the frames of its members, and of the constructors that made it. */
  readonly state: { readonly frames: Map<CodeSymbol, Frame>; constructions?: readonly (readonly Frame[])[] };
}

/** Something from outside the estate, kept as the steps that led to it: `axios.create(options)` is two. */
export interface LibraryValue {
  readonly kind: "library";
  readonly name: string;
  readonly library?: string;
  /** Its static type. */
  readonly type?: TypeRef;
  /** The static type of what it is a member of. */
  readonly onType?: TypeRef;
  readonly on?: () => Value;
  /** Set for the result of calling or creating `name`. */
  readonly call?: Call;
}

/** A call, creation, tag or attribute, seen in one context. A tag's one argument is the object of its attributes. */
export interface Call {
  readonly expr: Site["expr"];
  readonly env: Env;
  readonly holder: CodeSymbol;
  readonly at: Position;
  readonly name: string;
  /** What it binds to in the estate: the type, for a creation. */
  readonly target: CodeSymbol | undefined;
  /** The specifier, where an import or a global is called directly. */
  readonly library: string | undefined;
  readonly receiverType: TypeRef | undefined;
  readonly typeArgs: readonly TypeRef[];
  readonly argCount: number;
  readonly callee: () => Value;
  readonly receiver: () => Value;
  /** The argument of that name, else the one at that index. */
  readonly arg: (index: number, name?: string) => Value;
  /** A creation's initialiser. */
  readonly init: () => Value;
}

/** One run of a function or lambda. */
export interface Frame {
  readonly machine: Machine;
  readonly holder: CodeSymbol;
  readonly lambda?: FunctionExpr;
  /** Without a call, `open` says whether callers are still to be tried. */
  readonly call?: Call;
  readonly open: boolean;
  readonly self: () => Value;
  /** The frame of the enclosing function. */
  readonly outer: () => Frame | undefined;
  /** How many calls were entered to get here. */
  readonly depth: number;
  /** Set while one turn of a loop is looked at: what its variables hold in that turn. */
  readonly row?: { readonly cursors: ReadonlySet<object>; readonly value: Value };
  readonly memo: Map<object, Value>;
}

export interface Env {
  readonly frame: Frame;
  readonly point: Point;
}

export interface Machine {
  readonly code: CodeIndex;
  evaluate(expr: Expr, env: Env): Value;
  /** Evaluates with a small budget, for a test that is only worth deciding if that is easy. */
  glance(expr: Expr, env: Env): Value;
  /** Whether the current question has used up its budget. */
  isExhausted(): boolean;
  readonly instanceOf: (symbol: CodeSymbol, typeArgs: readonly TypeRef[] | undefined, open: boolean) => Instance;
  /** A frame that nothing called, shared so that constants are evaluated once. */
  readonly restingFrame: (holder: CodeSymbol) => Frame;
}

export function evaluate(expr: Expr | undefined, env: Env): Value {
  return expr ? env.frame.machine.evaluate(expr, env) : [];
}

export function unknown(label: string, open: boolean = false, type?: TypeRef): Value {
  return [{ kind: "unknown", label, open, type }];
}

export function text(value: string): Value {
  return [{ kind: "text", template: value === "" ? [] : [value], when: undefined }];
}

export function once<Result>(compute: () => Result): () => Result {
  let known: { readonly result: Result } | undefined;
  return () => (known ??= { result: compute() }).result;
}

/** Computes a value once for each frame. A value that depends on itself is unknown there. */
export function remember(frame: Frame, key: object, label: string, compute: () => Value): Value {
  const known = frame.memo.get(key);
  if (known) return known;
  frame.memo.set(key, unknown(label));
  const value = compute();
  // A value that was cut short may come out whole for a question with more budget left.
  if (frame.machine.isExhausted()) frame.memo.delete(key);
  else frame.memo.set(key, value);
  return value;
}

/** The call at the top of the chain of callers under which this one is read. */
export function outermost(call: Call): Call {
  const caller = call.env.frame.call;
  return caller ? outermost(caller) : call;
}
