import type { Hop, StackPath } from "../../../schemas/answers/cross-stack-path.ts";
import { cell } from "../../graph/cell.ts";
import { laneAmong, laneOf } from "../../graph/lane.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { loadGraph } from "../load-graph.ts";
import { readEvidence } from "../read-evidence.ts";
import type { Trail } from "./find-trails.ts";

/** Trails as an answer gives them: hop by hop, each in its lane and with its place in the source. */
export async function spellPaths(snapshot: Snapshot, trails: readonly Trail[]): Promise<StackPath[]> {
  const [{ symbols, edges }, evidence] = await Promise.all([
    loadGraph(snapshot),
    snapshot.columns("evidence", ["edge", "confidence"]),
  ]);
  const used = [...new Set(trails.flatMap(({ legs }) => legs.flatMap((leg) => leg.edges)))];
  const places = await readEvidence(snapshot, used, (rows) =>
    rows.filter((row) => evidence.confidence[row] === edges.confidence[cell(evidence.edge, row)]).slice(0, 1),
  );
  const placeOf = new Map(used.map((edge, index) => [edge, cell(places, index).evidence[0]]));

  return trails.map(({ legs, confidence }) => {
    const first = symbols.node(cell(edges.source, cell(cell(legs, 0).edges, 0)));
    const rest = legs.flatMap(({ edges: way, access }) =>
      way.map((edge, index) => ({
        ...symbols.node(cell(edges.target, edge)),
        relations: index === way.length - 1 && access.length > 0 ? [...access] : [cell(edges.relation, edge)],
        confidence: cell(edges.confidence, edge),
        at: placeOf.get(edge) ?? null,
      })),
    );
    return {
      confidence,
      access: [...cell(legs, legs.length - 1).access],
      hops: inLanes([{ ...first, relations: [], confidence: "exact", at: null }, ...rest]),
    };
  });
}

function inLanes(hops: readonly Omit<Hop, "lane">[]): Hop[] {
  const lanes = hops.map(({ kind }) => laneOf(kind));
  return hops.map((hop, index) => {
    const above = lanes.slice(0, index).findLast((lane) => lane !== "code");
    const below = lanes.slice(index).find((lane) => lane !== "code");
    const lane = laneAmong(hop.kind, {
      behindScreen: above === "screen",
      beforeRoute: below === "api",
      behindRoute: above === "api",
      beforeData: below === "sql" || below === "table",
    });
    return { ...hop, lane };
  });
}
