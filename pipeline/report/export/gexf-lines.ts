import { cell } from "../../graph/cell.ts";
import type { Attribute, ExportedGraph } from "../../query/export/exported-graph.ts";
import { xmlText } from "./xml-text.ts";

/** GEXF 1.3, the first version in which an edge has a `kind`: Gephi merges parallel edges unless that differs. */
export function* gexfLines(exported: ExportedGraph): Generator<string> {
  const { graph, selection, nodeAttributes, edgeAttributes } = exported;
  const { symbols, edges } = graph;
  const [x, y] = ["x", "y"].map((axis) => nodeAttributes.find(({ name }) => name === axis));
  const ofNodes = nodeAttributes.filter((attribute) => attribute !== x && attribute !== y);
  const id = (symbol: number): string => xmlText(cell(symbols.id, symbol));

  function position(symbol: number): string {
    const [across, up] = [x?.of(symbol) ?? null, y?.of(symbol) ?? null];
    return across === null ? "" : `<viz:position x="${across}" y="${up}"/>`;
  }

  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">\n';
  yield `  <meta><creator>throughline</creator><description>Snapshot ${xmlText(exported.snapshot)}</description></meta>\n`;
  yield '  <graph defaultedgetype="directed">\n';
  yield* declarations("node", ofNodes);
  yield* declarations("edge", edgeAttributes);
  yield `    <nodes count="${selection.symbols.length}">\n`;
  for (const symbol of selection.symbols) {
    const label = xmlText(cell(symbols.name, symbol));
    yield `      <node id="${id(symbol)}" label="${label}">${values(ofNodes, symbol)}${position(symbol)}</node>\n`;
  }
  yield `    </nodes>\n    <edges count="${selection.edges.length}">\n`;
  for (const edge of selection.edges) {
    const ends = `source="${id(cell(edges.source, edge))}" target="${id(cell(edges.target, edge))}"`;
    const relation = xmlText(cell(edges.relation, edge));
    yield `      <edge id="e${edge}" ${ends} label="${relation}" kind="${relation}">${values(edgeAttributes, edge)}</edge>\n`;
  }
  yield "    </edges>\n  </graph>\n</gexf>\n";
}

function* declarations(owner: "node" | "edge", attributes: readonly Attribute[]): Generator<string> {
  yield `    <attributes class="${owner}">\n`;
  for (const { name, type } of attributes) {
    yield `      <attribute id="${name}" title="${name}" type="${type === "int" ? "integer" : type}"/>\n`;
  }
  yield "    </attributes>\n";
}

function values(attributes: readonly Attribute[], row: number): string {
  let text = "";
  for (const { name, of } of attributes) {
    const value = of(row);
    if (value !== null) text += `<attvalue for="${name}" value="${xmlText(value)}"/>`;
  }
  return `<attvalues>${text}</attvalues>`;
}
