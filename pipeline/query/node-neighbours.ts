import { NeighboursAnswer, NeighboursInput, type AnyRelation } from "../../schemas/answers/impact.ts";
import { Confidence, Relation, SideRelation } from "../../schemas/vocabulary.ts";
import { cell } from "../graph/cell.ts";
import { reach } from "../graph/reach.ts";
import { anchorNodes } from "./anchor/anchor-nodes.ts";
import { expandAnchor } from "./anchor/expand-anchor.ts";
import { resolveNode } from "./anchor/resolve-node.ts";
import { documentNeighbours } from "./documents/document-neighbours.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { loadLinks, withReasons, type Found } from "./impact/load-links.ts";
import { isAsked } from "./is-asked.ts";
import { loadGraph } from "./load-graph.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";

export const nodeNeighbours: Query<NeighboursInput, NeighboursAnswer> = {
  name: "node_neighbours",
  description:
    "List what uses an anchor and what it uses, to a depth, by relation and confidence. " +
    "Use it for one kind of link: callers, subclasses, or the tests that cover it (covered_by).",
  example: { anchor: "OrderService.Find", up: true, depth: 2 },
  input: NeighboursInput,
  output: NeighboursAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const relations = new Set<AnyRelation>(input.relation ?? Relation.options);
    if (input.nameMatch) relations.add("name_match");
    const withSide = SideRelation.options.some((relation) => relations.has(relation));
    const [graph, links] = await Promise.all([loadGraph(snapshot), loadLinks(snapshot, withSide)]);
    const { symbols } = graph;
    const anchor = await resolveNode(snapshot, input.anchor, input.repo);
    const inside = anchor.document === undefined ? expandAnchor(graph, anchor, false) : [];
    const depth = input.depth || Infinity;

    function follow(edge: number, mode: "start" | "on" | "stop"): "on" | "stop" | undefined {
      const relation = cell(links.relation, edge);
      if (mode === "stop" || !relations.has(relation)) return undefined;
      // Coverage is the anchor's own, and leads nowhere.
      if (relation === "covered_by") return mode === "start" ? "stop" : undefined;
      return "on";
    }

    function around(direction: "up" | "down"): Found[] | null {
      if (!isAsked(input, direction)) return null;
      const starts = new Map([...inside].map((symbol) => [symbol, "start" as const]));
      const reached = reach(links[direction], { starts, follow, depth, weakest: input.confidence });
      return [...reached].map(([symbol, { hop, confidence, path }]) => ({ hop, confidence, path, symbol, direction }));
    }

    function relationsOf({ path }: Found): AnyRelation[] {
      const last = cell(path(), 0);
      const isSure = (edge: number): boolean =>
        Confidence.options.indexOf(cell(links.confidence, edge)) <= Confidence.options.indexOf(input.confidence);
      return Array.from(links.down.edgesAt(cell(links.source, last)))
        .filter((edge) => links.target[edge] === links.target[last] && isSure(edge))
        .map((edge) => cell(links.relation, edge))
        .filter((relation) => relations.has(relation));
    }

    const [up, down] = [around("up"), around("down")];
    const found = [...(up ?? []), ...(down ?? [])].toSorted(
      (a, b) => a.hop - b.hop || symbols.byPlace(a.symbol, b.symbol),
    );
    const linked = await documentNeighbours(snapshot, anchor, input);
    const onPage = shown.of([...linked.map(() => undefined), ...found]).filter((it) => it !== undefined);
    const totalOf = (direction: "up" | "down", all: readonly Found[] | null): number | null =>
      all && all.length + linked.filter((it) => it.direction === direction).length;
    const expanded = (all: readonly Found[] | null): Set<number> =>
      new Set(all ? [...inside, ...all.filter(({ hop }) => hop < depth).map(({ symbol }) => symbol)] : []);
    const [reaches, holders] = [couldReach(symbols, expanded(up)), expanded(down)];
    return {
      ...shown.header(linked.length + found.length),
      anchors: await anchorNodes(snapshot, [anchor]),
      nodes: [
        ...shown.of(linked),
        ...(await withReasons(snapshot, links, onPage)).map((node, index) => ({
          ...node,
          direction: cell(onPage, index).direction,
          relations: relationsOf(cell(onPage, index)),
        })),
      ],
      totals: { up: totalOf("up", up), down: totalOf("down", down) },
      ...(await findGaps(snapshot, shown, (gap) => holders.has(gap.symbol) || reaches(gap))),
    };
  },
};
