import type { Graph, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { selectSymbols } from "../../../graph/select-symbols.ts";
import { unitsOf } from "../../../graph/units-of.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { inferRoles } from "./infer-roles.ts";

/** Gives each symbol the layer and pattern of its unit, unless the configuration says otherwise. */
export function assignLayers(graph: Graph, code: CodeIndex): void {
  const units = unitsOf(graph.symbols);
  const roles = inferRoles(graph, units, code);
  const overrides = (code.config.layers ?? []).map(({ paths, names, layer, pattern }) => ({
    layer,
    pattern,
    selected: selectSymbols(graph, { paths, names }),
  }));

  function place(row: SymbolRow): void {
    const found = roles.get(cell(units, row.symbol));
    const given = overrides.filter(({ selected }) => selected[row.symbol]);
    row.layer = given.findLast((each) => each.layer)?.layer ?? found?.layer ?? "other";
    // A pattern that was inferred for another layer would contradict the configured one.
    row.pattern =
      given.findLast((each) => each.pattern)?.pattern ?? (row.layer === found?.layer ? found.pattern : null);
  }
  for (const row of graph.symbols) {
    if (row.is_test) row.layer = "test";
    else place(row);
  }
}
