import type { EdgeRow, SymbolRow } from "../../schemas/tables.ts";

type SymbolSketch = Partial<Omit<SymbolRow, "parent" | "origin">> & { name: string; parent?: string; origin?: string };
type EdgeSketch = [source: string, target: string, rest?: Partial<EdgeRow>];

/** Symbol and edge rows from names, for stages that read nothing else. */
export function sketchGraph(symbols: SymbolSketch[], edges: EdgeSketch[] = []) {
  const rows = new Map(symbols.map(({ name }, row) => [name, row]));
  return {
    symbols: symbols.map(({ parent, origin, ...given }, symbol): SymbolRow => ({
      symbol,
      id: `id ${given.name}`,
      kind: "method",
      short_name: given.name,
      repo: "shop",
      project: "shop/Api",
      file: 0,
      line: 1,
      parent: parent === undefined ? null : rows.get(parent)!,
      origin: origin === undefined ? null : rows.get(origin)!,
      visibility: "public",
      signature: null,
      has_body: true,
      is_test: false,
      layer: "other",
      pattern: null,
      root: null,
      hash: "",
      ...given,
    })),
    edges: edges.map(([source, target, rest], edge): EdgeRow => ({
      edge,
      source: rows.get(source)!,
      target: rows.get(target)!,
      relation: "calls",
      confidence: "exact",
      rule: "sketch",
      runs: true,
      ...rest,
    })),
  };
}
