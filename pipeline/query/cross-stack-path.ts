import { PathAnswer, PathInput } from "../../schemas/answers/cross-stack-path.ts";
import { UserError } from "../../schemas/user-error.ts";
import { cell } from "../graph/cell.ts";
import { walk } from "../graph/walk.ts";
import { expandAnchor } from "./anchor/expand-anchor.ts";
import { resolveAnchor, type Anchor } from "./anchor/resolve-anchor.ts";
import { couldReach, findGaps, type GapTest } from "./find-gaps.ts";
import { isAsked } from "./is-asked.ts";
import { loadGraph, type LoadedGraph } from "./load-graph.ts";
import { page } from "./page.ts";
import { chooseTrails, pairTrails } from "./paths/choose-trails.ts";
import { isStop, type Course } from "./paths/find-legs.ts";
import { trailFinder, type Trails } from "./paths/find-trails.ts";
import { spellPaths } from "./paths/spell-paths.ts";
import type { Query } from "./query.ts";
import { tally } from "./tally.ts";

type Ground = Pick<Course, "graph" | "owners">;

interface Search {
  readonly found: readonly Trails[];
  readonly couldChange: GapTest;
}

const MOST_PAIRS = 100_000;
const NONE: Trails = { trails: [], capped: false };

export const crossStackPath: Query<PathInput, PathAnswer> = {
  name: "cross_stack_path",
  description:
    "List whole paths from screen to route to code to procedure to table, through an anchor or between two. " +
    "Use it to see how one gets to another, with the file and line of each hop. To learn only which are reached, `trace` is shorter.",
  example: { anchor: "/orders", to: "dbo.Order" },
  input: PathInput,
  output: PathAnswer,
  needs: [],
  async run(input, { snapshot }) {
    if (input.toRepo !== undefined && input.to === undefined) {
      throw new UserError("There is no second anchor to narrow.", "Give one with --to, or leave out --to-repo.");
    }
    const shown = page(snapshot, input);
    const [graph, owners] = await Promise.all([loadGraph(snapshot), snapshot.columns("symbols", ["project", "root"])]);
    const { symbols } = graph;
    const anchor = await resolveAnchor(snapshot, input.anchor, input.repo);
    const to = input.to === undefined ? undefined : await resolveAnchor(snapshot, input.to, input.toRepo);
    const [up, down] = [isAsked(input, "up"), isAsked(input, "down")];
    const { access } = input;
    const ground = { graph, owners };
    const searches = to
      ? [...(down ? [between(ground, anchor, to)] : []), ...(up ? [between(ground, to, anchor)] : [])]
      : [through(ground, anchor, up, down)];

    const found = searches.flatMap((search) => search.found);
    const trails = chooseTrails(
      symbols,
      found.flatMap((it) => it.trails).filter(({ legs }) => !access || legs.at(-1)?.access.includes(access)),
    );
    const stops = [...new Set(trails.flatMap((trail) => trail.stops))].filter((symbol) => isStop(graph, symbol));
    return {
      ...shown.header(trails.length),
      anchors: anchor.named.map(symbols.node),
      to: to?.named.map(symbols.node) ?? [],
      stops: tally(stops.map((stop) => cell(symbols.kind, stop))),
      capped: found.some(({ capped }) => capped),
      start: shown.start,
      paths: await spellPaths(snapshot, shown.of(trails)),
      ...(await findGaps(snapshot, shown, (gap) => searches.some(({ couldChange }) => couldChange(gap)))),
    };
  },
};

function through(ground: Ground, anchor: Anchor, up: boolean, down: boolean): Search {
  const { graph } = ground;
  const { symbols, edges } = graph;
  const starts = expandAnchor(graph, anchor, true);
  const inTests = anchor.named.some((symbol) => symbols.is_test[symbol]);
  const passes = (symbol: number): boolean => inTests || !symbols.is_test[symbol];
  const [above, below] = [trailFinder({ ...ground, up: true, passes }), trailFinder({ ...ground, up: false, passes })];

  // Member by member: the callers of one method must not be paired with the tables of another.
  const found = [...starts].filter(passes).map((start): Trails => {
    const [tops, bottoms] = [up ? above(start) : NONE, down ? below(start) : NONE];
    // A call on an interface dispatches past its member, so that member has callers but no way on.
    const isContract = up && down && !symbols.has_body[start] && !isStop(graph, start) && isImplemented(graph, start);
    if (isContract) return NONE;
    const isTable = symbols.kind[start] === "table";
    const { trails, capped } = isTable
      ? { trails: [...tops.trails, ...bottoms.trails], capped: tops.capped || bottoms.capped }
      : pairTrails(tops, bottoms, MOST_PAIRS / starts.size);
    return { trails: trails.filter(({ stops }) => stops.some((stop) => isStop(graph, stop))), capped };
  });

  const runs = (edge: number): boolean => cell(edges.runs, edge);
  const reached = walk(graph.down, down ? starts : [], runs);
  const leadsHere = couldReach(symbols, walk(graph.up, up ? starts : [], runs).keys());
  return { found, couldChange: (gap) => passes(gap.symbol) && (reached.has(gap.symbol) || leadsHere(gap)) };
}

function isImplemented({ edges, up }: LoadedGraph, member: number): boolean {
  return up.edgesAt(member).some((edge) => ["implements", "overrides"].includes(cell(edges.relation, edge)));
}

function between(ground: Ground, top: Anchor, bottom: Anchor): Search {
  const { graph } = ground;
  const runs = (edge: number): boolean => cell(graph.edges.runs, edge);
  const [starts, goals] = [expandAnchor(graph, top, true), expandAnchor(graph, bottom, false)];
  const [reached, leading] = [walk(graph.down, starts, runs), walk(graph.up, goals, runs)];
  const passes = (symbol: number): boolean => leading.has(symbol);
  const leadsThere = couldReach(graph.symbols, leading.keys());
  return {
    found: [...starts].filter(passes).map(trailFinder({ ...ground, up: false, passes, goals })),
    couldChange: (gap) => reached.has(gap.symbol) && leadsThere(gap),
  };
}
