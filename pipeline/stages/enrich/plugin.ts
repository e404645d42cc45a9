// All that a framework's plugin sees and says. A plugin imports only this file, and returns data.
import type { Expr, FunctionExpr, Position } from "../../../schemas/expression.ts";
import type { SqlArguments } from "../../../schemas/sql-contracts.ts";
import type { SqlName } from "../../../schemas/sql-facts.ts";
import type { GapRow } from "../../../schemas/tables.ts";
import type { Confidence, Relation } from "../../../schemas/vocabulary.ts";
import type { CodeIndex } from "./code/code-index.ts";
import type { CodeSymbol } from "./code/code-symbol.ts";
import type { Call, Value } from "./values/value.ts";

export type { Call, CodeSymbol, Value };
export type { Atom } from "./values/value.ts";
export { declaringType, isCallable, isClass } from "./code/code-symbol.ts";
export { asText, concat, isNull, isOpenValue, stringsOf, union } from "./values/alternatives.ts";
export { HOLE, templateText } from "./values/template.ts";
export { partsOf } from "./code/body.ts";
export { substitute } from "./code/hierarchy.ts";
export { groupBy, memoize } from "../../graph/multimap.ts";
export { scopesOf } from "./values/truth.ts";
export { alteredCall } from "./values/view-call.ts";
export { perRow } from "./values/table-rows.ts";
export { resolveUrl } from "./values/builtins.ts";
export { itemsOf, libraryOf, orElse, property, symbolsIn, typeNamesOf } from "./values/inspect.ts";
export { evaluate, outermost, text, unknown } from "./values/value.ts";

export interface Plugin {
  /** The rule that its edges are credited to. */
  readonly name: string;
  /** Asked first, because dispatch depends on the answer. */
  registrations?(code: Code): Iterable<Registration>;
  declare?(code: Code): Iterable<Fact>;
  sinks?(code: Code): Iterable<Sink>;
}

/** The estate's code, without its tests. */
export interface Code extends CodeIndex {
  readonly classes: readonly CodeSymbol[];
  /** Calls, creations and tags with one of these names. */
  calls(...names: readonly string[]): Call[];
  /** The places that read a member or variable as a value; `member` says what is then taken from it. */
  reads(symbol: CodeSymbol): (Call & { readonly member: string | undefined })[];
  /** Assignments to members with this name, such as `client.defaults.baseURL = ...`. */
  assignments(name: string): Assignment[];
  /**
   * A call as it is under each chain of callers, going up for as long as `needsCaller` holds: a router that is passed
   * in is an `open` unknown until then. Not for `registrations`, which come before the callers are known.
   */
  contexts(call: Call, needsCaller: (call: Call) => boolean): Call[];
  /** The attributes or decorators of a symbol that are, or derive from, a type with one of these names. */
  attributes(symbol: CodeSymbol, ...names: readonly string[]): Call[];
  /** Whether a type inherits or implements, at any depth, one with one of these names. */
  derivesFrom(type: CodeSymbol, ...names: readonly string[]): boolean;
  /** What reading the symbol gives. */
  valueOf(symbol: CodeSymbol): Value;
  /** What the functions in a value return. */
  resultOf(value: Value): Value;
}

export interface Assignment extends Place {
  readonly receiver: () => Value;
  readonly value: () => Value;
}

export interface Registration {
  readonly service: CodeSymbol;
  readonly implementation: CodeSymbol;
}

export interface Place {
  readonly holder: CodeSymbol;
  readonly at: Position;
}

/** Code that a framework runs: a symbol, on an instance of `self` if it is inherited, or a lambda. */
export type Runnable =
  | { readonly symbol: CodeSymbol; readonly self?: CodeSymbol }
  | { readonly lambda: FunctionExpr; readonly holder: CodeSymbol };

export interface RouteFact extends Place {
  readonly kind: "route";
  /** In capitals, or `ANY`. */
  readonly method: string;
  /** Parameters are written `{id}`, `{id?}` and `{*rest}`. */
  readonly path: string;
  /** The last is the handler; any before it is middleware. */
  readonly handlers: readonly Runnable[];
}

export interface ScreenFact extends Place {
  readonly kind: "screen";
  readonly path: string;
  readonly shows: readonly Runnable[];
}

export interface Gap {
  readonly kind: GapRow["kind"];
  readonly name: string;
  /** A stable snake_case word that reads as a phrase. */
  readonly reason: string;
  readonly relation?: GapRow["relation"] | undefined;
  readonly fix?: string;
}

export type Fact =
  | RouteFact
  | ScreenFact
  | { readonly kind: "root"; readonly symbol: CodeSymbol; readonly reason: string }
  /** Running `from` makes the framework run `to`. */
  | {
      readonly kind: "link";
      readonly from: CodeSymbol;
      readonly to: CodeSymbol;
      readonly self?: CodeSymbol;
      readonly relation: Relation;
      readonly confidence?: Confidence;
      /** Where the code says so; by default the declaration of `to`. */
      readonly place?: Place;
      /** `from` depends on `to`, but `trace` should not follow. */
      readonly isIdle?: true;
    }
  /** A setting that cannot be applied. The build is degraded, with this message. */
  | { readonly kind: "failure"; readonly message: string }
  /** An entity maps to this table. It stands for one only where the estate declares none. */
  | ({ readonly kind: "table"; readonly name: SqlName } & Place)
  /** What this expression names is only listed there, as in a table of routes, and does not run. */
  | { readonly kind: "listing"; readonly expr: Expr }
  | ({ readonly kind: "gap"; readonly gap: Gap } & Place);

/** A library call that leaves the program. Wrappers around it need no plugin. */
export interface Sink {
  /** Every call, creation or tag with one of these names is read. */
  readonly names?: readonly string[];
  /** So are these, which may also be attributes or reads. */
  readonly at?: readonly Call[];
  /** Asked again in each caller's context, for as long as the answer depends on the caller. */
  read(call: Call): readonly Effect[];
}

export type Effect =
  | { readonly kind: "request"; readonly method: Value; readonly url: Value }
  /** Statements, or the bare name of a procedure. For that, `given` lists each set of arguments, if all are known. */
  | { readonly kind: "sql"; readonly text: Value; readonly given?: () => readonly SqlArguments[] | undefined }
  /** `mappedBy` holds the `table` fact, which tells apart the tables of two services. */
  | {
      readonly kind: "table";
      readonly name: SqlName;
      readonly action: "reads" | "writes";
      readonly confidence?: Confidence;
      readonly mappedBy?: CodeSymbol;
    }
  /** A library runs this code in turn, as a bus does a handler. By default an `inferred` dispatch. */
  | {
      readonly kind: "run";
      readonly symbol: CodeSymbol;
      readonly self?: CodeSymbol;
      readonly relation?: Relation;
      readonly confidence?: Confidence;
    }
  /** The target is not known here. With `open`, the callers are asked, and the gap stands only where they cannot say. */
  | { readonly kind: "unknown"; readonly open: boolean; readonly gap?: Gap };
