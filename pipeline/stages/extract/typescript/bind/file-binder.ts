import type { ts } from "../compiler.js";
import type { Expr, Position, SymbolId } from "../../../../../schemas/expression.ts";
import type { Relation } from "../../../../../schemas/vocabulary.ts";
import { writtenPlace } from "../markup/written-place.ts";
import type { Resolver } from "../resolve/create-resolver.ts";
import type { SymbolTable } from "../symbols/symbol-table.ts";
import type { UseLog } from "./use-log.ts";

/** The state of binding one declaration. Expressions and statements hold each other, so they meet through it. */
export interface FileBinder {
  readonly resolver: Resolver;
  readonly source: ts.SourceFile;
  readonly table: SymbolTable;
  readonly log: UseLog;
  /** The declaration that uses come from. */
  readonly from: SymbolId;
  readonly slotOf: (declaration: ts.Node) => number;
  /** `relation` is that of the expression's last name. */
  readonly expression: (node: ts.Expression, relation?: Relation) => Expr;
  readonly statement: (node: ts.Statement) => Expr;
}

export function positionOf(node: ts.Node, source: ts.SourceFile): Position {
  return positionAt(node === source ? 0 : node.getStart(source), source);
}

export function positionAt(offset: number, source: ts.SourceFile): Position {
  const written = writtenPlace(source, offset);
  if (written) return written.position;
  const { line, character } = source.getLineAndCharacterOfPosition(offset);
  return { line: line + 1, column: character + 1 };
}

/** Leaves out what does nothing, and needless nesting. */
export function block(items: readonly Expr[]): Expr {
  const flat = items.flatMap((item) => (item.kind === "block" && !item.optional ? item.items : [item]));
  return { kind: "block", items: flat };
}

export const NOTHING: Expr = { kind: "block", items: [] };
