import { cell } from "../../graph/cell.ts";
import type { Attribute, ExportedGraph } from "../../query/export/exported-graph.ts";
import { csvCell } from "./csv-cell.ts";

export interface CsvOptions {
  readonly table: "edges" | "nodes";
  /** Without a byte order mark, Excel reads accents in the system's code page. */
  readonly bom: boolean;
}

type Column = Pick<Attribute, "name" | "of">;

const OF_EACH_END = ["name", "kind", "repo", "layer"];

/** What people read comes first. The last columns have the names that Gephi looks for. */
export function* csvLines(exported: ExportedGraph, { table, bom }: CsvOptions): Generator<string> {
  const { symbols, edges } = exported.selection;
  const [columns, rows] = table === "nodes" ? [nodeColumns(exported), symbols] : [edgeColumns(exported), edges];
  yield `${bom ? "\uFEFF" : ""}${columns.map(({ name }) => name).join(",")}\r\n`;
  for (const row of rows) yield `${columns.map(({ of }) => csvCell(of(row))).join(",")}\r\n`;
}

function nodeColumns({ graph: { symbols }, nodeAttributes }: ExportedGraph): Column[] {
  return [
    ...nodeAttributes,
    { name: "id", of: (symbol) => cell(symbols.id, symbol) },
    { name: "label", of: (symbol) => cell(symbols.name, symbol) },
  ];
}

function edgeColumns({ graph: { symbols, edges }, nodeAttributes, edgeAttributes }: ExportedGraph): Column[] {
  const ends = ["source", "target"] as const;
  const ofEachEnd = nodeAttributes.filter(({ name }) => OF_EACH_END.includes(name));
  return [
    ...ends.flatMap((end) =>
      ofEachEnd.map(({ name, of }): Column => ({ name: `${end}_${name}`, of: (edge) => of(cell(edges[end], edge)) })),
    ),
    ...edgeAttributes,
    ...ends.map((end): Column => ({ name: end, of: (edge) => cell(symbols.id, cell(edges[end], edge)) })),
    { name: "kind", of: (edge) => cell(edges.relation, edge) },
  ];
}
