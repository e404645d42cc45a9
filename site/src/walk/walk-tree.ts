// A walk is drawn as a tree: links that never cross stay legible at any size, at the price of repeating shared nodes.
import type { Lane } from "../../../schemas/answers/cross-stack-path.ts";
import { laneOf, LANES } from "../../../pipeline/graph/lane.ts";
import { compareText } from "../../../pipeline/text/compare-text.ts";
import type { TraceEdge, TraceNode } from "../../../schemas/answers/trace.ts";
import type { Trace, WalkGraph } from "./walk-graph.ts";
import { idsIn, reach, walkGraph } from "./walk-graph.ts";
import type { Step, StepsFrom } from "./walk-steps.ts";
import { directSteps, stepsPastCode } from "./walk-steps.ts";

/** How much code a walk shows: none, what lies on the way, or that and the rest, tests included. */
export type CodeShown = "none" | "way" | "all";

export interface WalkOptions {
  /** Unless given, it depends on the walk's size. */
  readonly code: CodeShown | undefined;
  readonly via: string | undefined;
  /** The most cards to give. */
  readonly limit: number;
  /** Ids of the code that holds a request or query whose target is unknown. */
  readonly broken: ReadonlySet<string>;
}

export interface Card {
  readonly node: TraceNode;
  readonly lane: Lane;
  /** The index of the card that it hangs from. */
  readonly parent: number | null;
  /** The edges between the two, surest first. */
  readonly edges: readonly TraceEdge[];
  /** What follows it hangs from an earlier card of the same node. */
  readonly repeated: boolean;
  readonly broken: boolean;
}

export interface WalkTree {
  /** Each comes after its parent, and before its parent's next child. */
  readonly cards: readonly Card[];
  readonly totalCards: number;
  readonly code: CodeShown;
  /** By lane: how many different nodes all the cards show, client code aside. */
  readonly lanes: readonly number[];
  /** Every node on the way, by name, whatever `via` and `limit` leave of them. */
  readonly stops: readonly (Pick<TraceNode, "id" | "name" | "kind" | "confidence"> & { readonly lane: Lane })[];
  /** How many nodes are not on the way. */
  readonly aside: number;
}

/** Beyond this many cards, the code hides the shape of a walk. */
const MOST_WITH_CODE = 120;

export function walkTree(trace: Trace, { code, via, limit, broken }: WalkOptions): WalkTree {
  const graph = walkGraph(trace);
  const anchors = new Set(trace.anchors.map(({ id }) => id));
  const gaps = trace.up ? new Set<string>() : broken;
  const onTheWay = nodesOnTheWay(trace, graph, gaps);
  const kept = code === "all" ? new Set(graph.nodes.keys()) : onTheWay;
  const keeps = (id: string): boolean => kept.has(id);
  const through = via !== undefined && keeps(via) ? [via] : null;
  const before = through ? reach(through, graph.back, keeps) : kept;
  const after = through ? reach(through, graph.onward, keeps) : kept;
  const starts = startsInOrder(trace, graph).filter(({ id }) => before.has(id));
  const direct = directSteps(trace, graph, (from, to) => before.has(to) || (after.has(from) && after.has(to)));

  function cardsOf(stepsFrom: StepsFrom): Card[] {
    const cards: Card[] = [];
    const opened = new Map<string, boolean>();
    for (const start of starts) {
      const isMember = !anchors.has(start.id);
      // A type's member that runs nothing is no step of the walk.
      if (opened.has(start.id) || (isMember && stepsFrom(start.id).length === 0 && !gaps.has(start.id))) continue;
      const stack: (Step & Pick<Card, "parent">)[] = [
        { id: start.id, parent: isMember && cards.length > 0 ? 0 : null, edges: [] },
      ];
      for (let next = stack.pop(); next; next = stack.pop()) {
        const { id, parent, edges } = next;
        const node = graph.nodes.get(id)!;
        cards.push({
          node,
          lane: graph.placedIn(node),
          parent,
          edges,
          repeated: !!opened.get(id),
          broken: gaps.has(id),
        });
        if (opened.has(id)) continue;
        const steps = stepsFrom(id);
        opened.set(id, steps.length > 0);
        for (const step of steps.toReversed()) stack.push({ ...step, parent: cards.length - 1 });
      }
    }
    return cards;
  }

  const withCode = cardsOf(direct);
  const mayDropCode = code === "none" || (code === undefined && withCode.length > MOST_WITH_CODE);
  const withoutCode = mayDropCode
    ? cardsOf(stepsPastCode(trace, graph, direct, new Set([...gaps, ...(through ?? [])])))
    : [];
  const dropsCode = code === "none" || withoutCode.length > anchors.size;
  const cards = dropsCode ? withoutCode : withCode;

  const isStep = (node: TraceNode): boolean => node.depth > 0 || anchors.has(node.id) || graph.onward.has(node.id);
  const steps = trace.nodes.filter(isStep);
  return {
    cards: cards.slice(0, limit),
    totalCards: cards.length,
    code: dropsCode ? "none" : (code ?? "way"),
    lanes: LANES.map((lane) => {
      const own = cards.filter((card) => card.lane === lane && laneOf(card.node.kind) === lane);
      return new Set(own.map(({ node }) => node)).size;
    }),
    stops: steps
      .filter(({ id }) => keeps(id))
      .map((node) => ({
        id: node.id,
        name: node.name,
        kind: node.kind,
        confidence: node.confidence,
        lane: graph.placedIn(node),
      }))
      .toSorted((a, b) => compareText(a.name, b.name)),
    aside: steps.filter(({ id }) => !onTheWay.has(id)).length,
  };
}

/** Down: what leads to a route, to data, or to where the trail is lost. Up: everything but tests. */
function nodesOnTheWay(trace: Trace, graph: WalkGraph, broken: ReadonlySet<string>): Set<string> {
  const anchors = trace.anchors.map(({ id }) => id);
  if (trace.up) {
    const starts = trace.nodes.filter(({ depth }) => depth === 0).map(({ id }) => id);
    return reach(starts, graph.onward, (id) => !graph.nodes.get(id)!.test);
  }
  const ends = [...idsIn(trace, "api", "sql", "table"), ...[...graph.nodes.keys()].filter((id) => broken.has(id))];
  // A walk that never leaves the code has nothing else to show.
  if (ends.length === 0) return new Set(graph.nodes.keys());
  // A route's handler is worth seeing even where it touches no data.
  const handlers = trace.edges.filter(({ relation }) => relation === "handled_by").map(({ target }) => target);
  return reach([...anchors, ...ends, ...handlers], graph.back, () => true);
}

/** The anchor, then the members that it stands for, those that no other leads to first. */
function startsInOrder(trace: Trace, graph: WalkGraph): TraceNode[] {
  const rank = ({ id }: TraceNode): number =>
    trace.anchors.some((it) => it.id === id) ? 0 : graph.back.has(id) ? 2 : 1;
  return trace.nodes.filter(({ depth }) => depth === 0).toSorted((a, b) => rank(a) - rank(b) || a.line - b.line);
}
