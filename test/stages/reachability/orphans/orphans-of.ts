import { findOrphans } from "../../../../pipeline/stages/reachability/orphans/find-orphans.ts";
import type { Config } from "../../../../schemas/config.ts";
import { bind, type Files, graphOf } from "../../../support/estate.ts";

export async function findingsOf(files: Files, config: Config = {}) {
  const graph = await graphOf(files, config);
  const { findings } = findOrphans(graph, await bind(files, config));
  return findings.map(({ symbol, ...finding }) => ({ name: graph.symbols[symbol]!.name, ...finding }));
}

export async function orphansOf(files: Files, config: Config = {}) {
  return (await findingsOf(files, config)).map(({ name, confidence }) => `${name} ${confidence}`).toSorted();
}
