import type { TraceInput } from "../../schemas/answers/trace.ts";
import { walk, type Direction, type Step } from "../graph/walk.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { expandAnchor } from "./anchor/expand-anchor.ts";
import { resolveAnchor, type Anchor } from "./anchor/resolve-anchor.ts";
import { couldReach, type GapTest } from "./find-gaps.ts";
import { followAccess } from "./follow-access.ts";
import { loadGraph, type LoadedGraph } from "./load-graph.ts";

export type TraceRequest = Pick<TraceInput, "anchor" | "repo" | "up" | "access">;

interface TraceWalk {
  readonly graph: LoadedGraph;
  readonly anchor: Anchor;
  readonly direction: Direction;
  readonly follows: (edge: number) => boolean;
  readonly steps: ReadonlyMap<number, Step>;
  /** The gaps that could change the walk. */
  readonly couldChange: GapTest;
}

export async function walkTrace(snapshot: Snapshot, request: TraceRequest): Promise<TraceWalk> {
  const graph = await loadGraph(snapshot);
  const anchor = await resolveAnchor(snapshot, request.anchor, request.repo);
  const direction = request.up ? graph.up : graph.down;
  const follows = followAccess(graph, request.access);
  const steps = walk(direction, expandAnchor(graph, anchor, !request.up), follows);
  const couldChange: GapTest = request.up ? couldReach(graph.symbols, steps.keys()) : ({ symbol }) => steps.has(symbol);
  return { graph, anchor, direction, follows, steps, couldChange };
}
