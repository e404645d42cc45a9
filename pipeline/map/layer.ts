import type { SymbolKind } from "../../schemas/vocabulary.ts";

/** In the order that a request passes through them. */
export const LAYERS = ["screen", "api", "code", "sql", "table"] as const;
export type Layer = (typeof LAYERS)[number];

const LAYER_OF = new Map<SymbolKind, Layer>([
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

export function layerOf(kind: SymbolKind): Layer {
  return LAYER_OF.get(kind) ?? "code";
}
