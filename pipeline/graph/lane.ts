import type { Lane } from "../../schemas/answers/cross-stack-path.ts";
import type { SymbolKind } from "../../schemas/vocabulary.ts";

/** In the order that a request passes through them. */
export const LANES = ["screen", "api", "code", "sql", "table"] as const satisfies readonly Lane[];

const LANE_OF = new Map<SymbolKind, Lane>([
  ["screen", "screen"],
  ["route", "api"],
  ["procedure", "sql"],
  ["sql_function", "sql"],
  ["sql_type", "sql"],
  ["view", "sql"],
  ["trigger", "sql"],
  ["synonym", "sql"],
  ["table", "table"],
  ["column", "table"],
]);

export function laneOf(kind: SymbolKind): Lane {
  return LANE_OF.get(kind) ?? "code";
}

/** Which lanes a piece of code has next to it, with only code between. */
export interface Surroundings {
  readonly behindScreen: boolean;
  readonly beforeRoute: boolean;
  readonly behindRoute: boolean;
  readonly beforeData: boolean;
}

/** Client code shares the screen's lane, so that every path reads from left to right. */
export function laneAmong(kind: SymbolKind, around: Surroundings): Lane {
  if (laneOf(kind) !== "code" || around.behindRoute) return laneOf(kind);
  if (kind === "component" || kind === "template" || around.beforeRoute) return "screen";
  return around.behindScreen && !around.beforeData ? "screen" : "code";
}
