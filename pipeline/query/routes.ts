import { RoutesAnswer, RoutesInput } from "../../schemas/answers/routes.ts";
import type { Relation } from "../../schemas/vocabulary.ts";
import { cell } from "../graph/cell.ts";
import type { Direction } from "../graph/walk.ts";
import { compareText } from "../text/compare-text.ts";
import { findGaps } from "./find-gaps.ts";
import { loadGraph } from "./load-graph.ts";
import { page } from "./page.ts";
import { plainRoute } from "./plain-names.ts";
import type { Query } from "./query.ts";

export const routes: Query<RoutesInput, RoutesAnswer> = {
  name: "routes",
  description:
    "List the HTTP routes, each with its handlers and its number of clients. " +
    "Use it to see an API whole, or to find routes that nothing in the estate requests.",
  example: { repo: "api" },
  input: RoutesInput,
  output: RoutesAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const { symbols, edges, up, down } = await loadGraph(snapshot);
    const over = ({ edgesAt, far }: Direction, route: number, relation: Relation): number[] =>
      Array.from(edgesAt(route))
        .filter((edge) => edges.relation[edge] === relation)
        .map((edge) => cell(far, edge));

    const found = symbols
      .where(input.repo, (symbol) => symbols.kind[symbol] === "route")
      .map((route) => ({ route, repo: cell(symbols.repo, route), path: plainRoute(cell(symbols.name, route)).path }))
      .toSorted((a, b) => compareText(a.repo, b.repo) || compareText(a.path, b.path) || a.route - b.route);
    return {
      ...shown.header(found.length),
      routes: shown.of(found).map(({ route }) => ({
        ...symbols.node(route),
        clients: new Set(
          over(up, route, "requests").flatMap((client) =>
            symbols.is_test[client] ? [] : [symbols.origin[client] ?? client],
          ),
        ).size,
        handlers: over(down, route, "handled_by").map(symbols.node),
      })),
      ...(await findGaps(
        snapshot,
        shown,
        ({ kind, symbol }) => (kind === "route" || kind === "request") && !symbols.is_test[symbol],
      )),
    };
  },
};
