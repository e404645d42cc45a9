import type { Declaration } from "../../../../../schemas/bound.ts";
import type { Expr, SymbolId } from "../../../../../schemas/expression.ts";
import { placeKey } from "./place-occurrences.ts";

/** What the name at a place means now. With no target it is not the estate's. */
export interface Correction {
  readonly targets: readonly SymbolId[];
  /** For a constructor call. */
  readonly runs?: SymbolId;
}

/** Calls, dispatch and traces are read from bodies, so a corrected use has to be corrected there too. */
export function retarget(declaration: Declaration, corrections: ReadonlyMap<string, Correction>): Declaration {
  function corrected(expr: Expr): Expr {
    const correction = (expr.kind === "name" || expr.kind === "new") && corrections.get(placeKey(expr));
    if (!correction) return expr;
    const { targets, runs } = correction;
    const target = targets.length === 1 ? targets[0] : undefined;
    if (expr.kind === "new") return { ...expr, type: { ...expr.type, symbol: target }, target: runs };
    const library = targets.length === 0 ? (expr.library ?? "global") : undefined;
    return { ...expr, target, candidates: targets.length > 1 ? targets : undefined, library };
  }

  // Every part of a declaration is plain data, and an expression may stand in any of them.
  function visit(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== "object" || value === null) return value;
    const copy = Object.fromEntries(Object.entries(value).map(([key, part]) => [key, visit(part)]));
    return "kind" in copy ? corrected(copy as unknown as Expr) : copy;
  }
  return corrections.size === 0 ? declaration : (visit(declaration) as Declaration);
}
