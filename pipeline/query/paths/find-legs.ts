import type { Confidence, Relation } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { laneOf } from "../../graph/lane.ts";
import { reach, type Reach } from "../../graph/reach.ts";
import type { Columns } from "../../snapshot/snapshot.ts";
import type { LoadedGraph } from "../load-graph.ts";

/** The best way from one stop to the next, with only code between. */
export interface Leg {
  /** The end that is further from the anchor. */
  readonly far: number;
  /** From what runs to what is run. */
  readonly edges: readonly number[];
  readonly confidence: Confidence;
  /** What its last edge does to a table or view. */
  readonly access: readonly Relation[];
}

export interface Course {
  readonly graph: LoadedGraph;
  readonly owners: Columns<"symbols", "project" | "root">;
  readonly up: boolean;
  readonly passes: (symbol: number) => boolean;
  /** With a second anchor, the only places where a path may end. */
  readonly goals?: ReadonlySet<number>;
}

export function isStop({ symbols }: LoadedGraph, symbol: number): boolean {
  return laneOf(cell(symbols.kind, symbol)) !== "code";
}

/** One leg to each next stop, or two where it is read on one way and written on another. */
export function findLegs(course: Course, from: number): Leg[] {
  const { graph, up, passes, goals } = course;
  const { edges } = graph;
  const direction = up ? graph.up : graph.down;
  const endsLeg = (symbol: number): boolean => isStop(graph, symbol) || goals?.has(symbol) === true;
  const isAccess = (edge: number): boolean => edges.relation[edge] === "reads" || edges.relation[edge] === "writes";
  let hasReads = false;

  function search(without: Relation): Map<number, Reach> {
    return reach<boolean>(direction, {
      starts: new Map([[from, true]]),
      follow(edge, goesOn) {
        const far = cell(direction.far, edge);
        if (!goesOn || !edges.runs[edge] || !passes(far)) return undefined;
        hasReads ||= edges.relation[edge] === "reads";
        return edges.relation[edge] === without ? undefined : !endsLeg(far);
      },
      depth: Infinity,
      weakest: "possible",
    });
  }

  function legTo(far: number, { confidence, path }: Reach): Leg {
    const way = up ? path() : path().toReversed();
    const last = cell(way, way.length - 1);
    return { far, edges: way, confidence, access: isAccess(last) ? [cell(edges.relation, last)] : [] };
  }

  const legs = new Map<string, Leg>();
  const writing = search("reads");
  for (const found of hasReads ? [writing, search("writes")] : [writing]) {
    const stops = [...found].filter(([symbol]) => endsLeg(symbol)).map(([symbol, how]) => legTo(symbol, how));
    const loose = goals ? [] : looseEnds(course, from, found, stops);
    for (const leg of [...stops, ...loose.map(([symbol, how]) => legTo(symbol, how))]) {
      const key = `${leg.far} ${leg.confidence} ${leg.edges.map((edge) => edges.source[edge]).join()}`;
      const twin = legs.get(key);
      legs.set(key, twin ? { ...twin, access: [...new Set([...leg.access, ...twin.access])] } : leg);
    }
  }
  return [...legs.values()];
}

/** Where a path ends in code: down, at the handler of a route that leads no further; up, at code that nothing runs. */
function looseEnds(
  { graph, owners, up, passes }: Course,
  from: number,
  found: ReadonlyMap<number, Reach>,
  stops: readonly Leg[],
): [number, Reach][] {
  const { symbols, edges } = graph;
  const code = [...found].filter(([symbol]) => !isStop(graph, symbol));
  if (!up) {
    const isIdle = symbols.kind[from] === "route" && !hasOnwardStop(graph, [from, ...found.keys()]);
    return isIdle ? code.filter(([, { hop }]) => hop === 1) : [];
  }
  const isRun = (symbol: number): boolean =>
    graph.up
      .edgesAt(symbol)
      .some((edge) => edges.runs[edge] && edges.source[edge] !== symbol && passes(cell(edges.source, edge)));
  const tops = code.filter(([symbol]) => !isRun(symbol));
  const entries = tops.filter(([symbol]) => owners.root[symbol] !== null);

  // Other such code is mostly unused. One path for each project still shows a client whose screens are not known.
  const shown = new Set(
    [...stops.flatMap((leg) => leg.edges), ...entries.flatMap(([, { path }]) => path())].map(
      (edge) => owners.project[cell(edges.source, edge)],
    ),
  );
  const others = tops.filter(([symbol]) => !shown.has(owners.project[symbol]) && shown.add(owners.project[symbol]));
  return [...entries, ...others];
}

function hasOnwardStop(graph: LoadedGraph, symbols: readonly number[]): boolean {
  const { edges, down } = graph;
  return symbols.some((symbol) =>
    down.edgesAt(symbol).some((edge) => edges.runs[edge] && isStop(graph, cell(edges.target, edge))),
  );
}
