import { DescribeAnswer, DescribeInput, type Neighbour } from "../../schemas/answers/describe.ts";
import { cell } from "../graph/cell.ts";
import type { Direction } from "../graph/walk.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { expandAnchor } from "./anchor/expand-anchor.ts";
import { resolveNode } from "./anchor/resolve-node.ts";
import { describeDocument, documentsOfCode } from "./documents/describe-document.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { loadGraph } from "./load-graph.ts";
import { loadSymbols } from "./load-symbols.ts";
import { seenInLogs } from "./log-source-seen.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { readEvidence } from "./read-evidence.ts";

export const describe: Query<DescribeInput, DescribeAnswer> = {
  name: "describe",
  description:
    "Show one symbol or file with its declarations, members and direct neighbours. " +
    "Use it to see who calls something and what it calls, each with file and line, or with `source` to read its code.",
  example: { anchor: "OrderService.Find" },
  input: DescribeInput,
  output: DescribeAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const graph = await loadGraph(snapshot);
    const { symbols, edges } = graph;
    const anchor = await resolveNode(snapshot, input.anchor, input.repo);
    if (anchor.document !== undefined) return describeDocument(snapshot, shown, anchor.document, input.source);
    const inside = expandAnchor(graph, anchor, false);

    // Edges among a type's members are its own business; a method's call to itself or an overload is not.
    function crossing({ edgesAt, far }: Direction): number[] {
      return [...inside]
        .flatMap((symbol) =>
          Array.from(edgesAt(symbol)).filter((edge) => {
            const other = cell(far, edge);
            return !inside.has(other) || (anchor.named.includes(other) && anchor.named.includes(symbol));
          }),
        )
        .toSorted(
          (a, b) =>
            Number(symbols.is_test[cell(far, a)]) - Number(symbols.is_test[cell(far, b)]) ||
            Number(edges.runs[b]) - Number(edges.runs[a]) ||
            symbols.byPlace(cell(far, a), cell(far, b)) ||
            a - b,
        );
    }

    async function neighbours(found: readonly number[], far: "source" | "target"): Promise<Neighbour[]> {
      const [rows, places] = await Promise.all([
        snapshot.rows("edges", found),
        readEvidence(snapshot, found, shown.few),
      ]);
      return rows.map((row, index) => {
        const near = far === "source" ? row.target : row.source;
        const { relation, confidence, rule, runs } = row;
        const member = anchor.named.includes(near) ? null : cell(symbols.name, near);
        return { node: symbols.node(row[far]), member, relation, confidence, rule, runs, ...cell(places, index) };
      });
    }

    const members = anchor.named.flatMap((symbol) => [...graph.children(symbol)]).toSorted(symbols.byPlace);
    const [incoming, outgoing] = [crossing(graph.up), crossing(graph.down)];
    const lengths = [members.length, incoming.length, outgoing.length];
    const row = cell(await snapshot.rows("symbols", anchor.named), 0);
    const reaches = couldReach(symbols, inside);
    return {
      ...shown.header(members.length + incoming.length + outgoing.length, Math.max(...lengths)),
      node: {
        ...symbols.node(row.symbol),
        project: row.project,
        layer: row.layer,
        pattern: row.pattern,
        visibility: row.visibility,
        signature: row.signature,
        root: row.root,
        parent: row.parent === null ? null : symbols.node(row.parent),
        origin: row.origin === null ? null : symbols.node(row.origin),
      },
      declarations: await declarationsOf(snapshot, anchor.named, input.source),
      members: shown.of(members).map(symbols.node),
      incoming: await neighbours(shown.of(incoming), "source"),
      outgoing: await neighbours(shown.of(outgoing), "target"),
      totals: { members: members.length, incoming: incoming.length, outgoing: outgoing.length },
      ...(await documentsOfCode(snapshot, shown, anchor)),
      ...(await seenInLogs(snapshot, shown, inside)),
      ...(await findGaps(snapshot, shown, (gap) => inside.has(gap.symbol) || reaches(gap))),
    };
  },
};

async function declarationsOf(
  snapshot: Snapshot,
  named: readonly number[],
  withSource: boolean,
): Promise<DescribeAnswer["declarations"]> {
  const [symbols, { symbol }] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("declarations", ["symbol"]),
  ]);
  const places: number[] = [];
  for (let row = 0; row < symbol.length; row++) if (named.includes(symbol[row]!)) places.push(row);
  const rows = (await snapshot.rows("declarations", places)).toSorted((a, b) => a.file - b.file || a.line - b.line);
  return Promise.all(
    rows.map(async ({ file, line, start_line: startLine, end_line: endLine }) => {
      const text = withSource ? await snapshot.source(cell(await snapshot.rows("files", [file]), 0).hash) : null;
      const lines = text?.split("\n").slice(startLine - 1, endLine);
      return { ...symbols.place(file, line), startLine, endLine, source: lines?.join("\n") ?? null };
    }),
  );
}
