import { cell } from "../../graph/cell.ts";
import type { Attribute, ExportedGraph } from "../../query/export/exported-graph.ts";
import { xmlText } from "./xml-text.ts";

/** Keys share one namespace, and nodes and edges have names in common. */
const KEY_PREFIX = { node: "", edge: "edge_" } as const;

type Owner = keyof typeof KEY_PREFIX;

/** GraphML allows no space or slash in an id, so elements go by row number and the symbol's id is data. */
export function* graphmlLines(exported: ExportedGraph): Generator<string> {
  const { symbols, edges } = exported.graph;
  const ofNodes: Attribute[] = [
    { name: "label", type: "string", of: (symbol) => cell(symbols.name, symbol) },
    { name: "symbol_id", type: "string", of: (symbol) => cell(symbols.id, symbol) },
    ...exported.nodeAttributes,
  ];
  const ofEdges: Attribute[] = [
    { name: "label", type: "string", of: (edge) => cell(edges.relation, edge) },
    ...exported.edgeAttributes,
  ];
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  yield `  <desc>Snapshot ${xmlText(exported.snapshot)}</desc>\n`;
  yield* keys("node", ofNodes);
  yield* keys("edge", ofEdges);
  yield '  <graph edgedefault="directed">\n';
  for (const symbol of exported.selection.symbols) {
    yield `    <node id="n${symbol}">${data("node", ofNodes, symbol)}</node>\n`;
  }
  for (const edge of exported.selection.edges) {
    const ends = `source="n${cell(edges.source, edge)}" target="n${cell(edges.target, edge)}"`;
    yield `    <edge id="e${edge}" ${ends}>${data("edge", ofEdges, edge)}</edge>\n`;
  }
  yield "  </graph>\n</graphml>\n";
}

function keys(owner: Owner, attributes: readonly Attribute[]): string[] {
  return attributes.map(
    ({ name, type }) =>
      `  <key id="${KEY_PREFIX[owner]}${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`,
  );
}

function data(owner: Owner, attributes: readonly Attribute[], row: number): string {
  let text = "";
  for (const { name, of } of attributes) {
    const value = of(row);
    if (value !== null) text += `<data key="${KEY_PREFIX[owner]}${name}">${xmlText(value)}</data>`;
  }
  return text;
}
