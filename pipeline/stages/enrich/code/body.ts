import type {
  CallExpr,
  ElementExpr,
  Expr,
  FunctionExpr,
  NameExpr,
  NewExpr,
  Parameter,
  Position,
} from "../../../../schemas/expression.ts";
import type { CodeSymbol, SymbolTable } from "./code-symbol.ts";

/** A stretch of a body that runs as a whole, or not at all. */
export type Scope =
  | { readonly kind: "top"; readonly parent?: undefined }
  | { readonly kind: "optional"; readonly parent: Scope }
  | { readonly kind: "lambda"; readonly parent: Scope; readonly lambda: FunctionExpr; readonly passedTo?: CallExpr }
  | { readonly kind: "branch"; readonly parent: Scope; readonly test: Test; readonly when: boolean };

/** A moment in a body. `order` grows in the order of execution. */
export interface Point {
  readonly holder: CodeSymbol;
  readonly scope: Scope;
  readonly order: number;
}

export interface Test extends Point {
  readonly expr: Expr;
}

/** A place that may run other code: a call, a creation, a tag, or a symbol of the estate used as a value. */
export interface Site extends Point {
  readonly expr: CallExpr | NewExpr | ElementExpr | NameExpr;
  /** The name that it calls, renders or reads. */
  readonly name: NameExpr | undefined;
  /** What that name binds to, or the constructor of a creation. */
  readonly target: CodeSymbol | undefined;
  /** For a name: the member that is read from it. */
  readonly member: NameExpr | undefined;
  /** For a name: it is a property of an object that is returned or passed on whole. */
  readonly isOffered: boolean;
}

export interface Write extends Point {
  readonly to: Expr;
  readonly value: Expr;
  /** `+=` */
  readonly append?: true;
  /** Set where the write is to a property of the variable, not to the variable. */
  readonly property?: string;
}

export interface Return extends Point {
  readonly value: Expr;
  readonly lambda: FunctionExpr | undefined;
}

export interface Body {
  readonly sites: readonly Site[];
  /** By a local's slot, or by the id of a member. */
  readonly writes: ReadonlyMap<number | string, readonly Write[]>;
  /** Assignments to any named member, the estate's or not. */
  readonly assignments: readonly Write[];
  readonly returns: readonly Return[];
  readonly lambdaParameters: ReadonlyMap<number, LambdaParameter>;
  /** Whether a subclass could make it behave differently. */
  readonly dependsOnSelf: boolean;
  readonly end: Point;
}

export interface LambdaParameter extends Point {
  readonly scope: Extract<Scope, { kind: "lambda" }>;
  readonly parameter: Parameter;
  readonly index: number;
}

export const TOP: Scope = { kind: "top" };

export function startOf(holder: CodeSymbol): Point {
  return { holder, scope: TOP, order: 0 };
}

/** Sites are made only here, so that they all have one shape. */
export function siteAt(
  symbols: SymbolTable,
  { holder, scope, order }: Point,
  expr: Site["expr"],
  member?: NameExpr,
  isOffered: boolean = false,
): Site {
  const { kind } = expr;
  const named = kind === "call" ? expr.callee : kind === "element" ? expr.tag : expr;
  const name = named.kind === "name" ? named : undefined;
  const target = symbols.get(kind === "new" ? expr.target : name?.target);
  return { holder, scope, order, expr, name, target, member, isOffered };
}

export function positionOf({ expr, name, holder }: Site): Position {
  const { line, column } = name ?? (expr.kind === "call" ? (firstPosition(expr) ?? holder) : expr);
  return { line, column };
}

function firstPosition(expr: Expr): Position | undefined {
  if ("line" in expr) return expr;
  if (expr.kind === "call") return firstPosition(expr.callee) ?? expr.args.map(firstPosition).find(Boolean);
  return expr.kind === "index" ? firstPosition(expr.on) : undefined;
}

export { partsOf } from "../../../../schemas/expression-parts.ts";
