import type { Config } from "../../../../schemas/config.ts";
import type { Graph } from "../../../../schemas/tables.ts";
import { selectSymbols } from "../../../graph/select-symbols.ts";

/** A misspelt glob or name would otherwise give a rule that can never fail. */
export function idleSelectors(graph: Graph, { layers = [], forbidden = [] }: Config): string[] {
  const selectors = [
    ...layers.map((selector, at) => ({ selector, place: `"layers[${at}]"` })),
    ...forbidden.flatMap((rule) =>
      (["from", "to"] as const).map((end) => ({ selector: rule[end], place: `"${end}" of the rule "${rule.name}"` })),
    ),
  ];
  return selectors
    .filter(({ selector: { paths, names } }) => !selectSymbols(graph, { paths, names }).includes(true))
    .map(({ place }) => `In the configuration, ${place} fits no symbol. Correct or remove it.`);
}
