import { cell } from "../../graph/cell.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { loadGraph, type LoadedGraph } from "../load-graph.ts";
import type { Selection } from "./select-graph.ts";

export type Value = string | number | boolean | null;

export interface Attribute {
  readonly name: string;
  readonly type: "string" | "int" | "float" | "boolean";
  /** By the row of a symbol or of an edge. */
  readonly of: (row: number) => Value;
}

/** What every format is written from. Values are looked up as they are written, so no row is ever copied. */
export interface ExportedGraph {
  readonly snapshot: string;
  readonly graph: LoadedGraph;
  readonly selection: Selection;
  readonly nodeAttributes: readonly Attribute[];
  readonly edgeAttributes: readonly Attribute[];
}

const NONE = -1;

export async function exportedGraph(snapshot: Snapshot, selection: Selection): Promise<ExportedGraph> {
  const graph = await loadGraph(snapshot);
  const { symbols } = graph;
  const { project, layer } = await snapshot.columns("symbols", ["project", "layer"]);
  const steps = selection.trace?.steps;
  const nodeAttributes: Attribute[] = [
    column("name", "string", symbols.name),
    column("kind", "string", symbols.kind),
    column("repo", "string", symbols.repo),
    column("project", "string", project),
    { name: "path", type: "string", of: (symbol) => cell(symbols.files.path, cell(symbols.file, symbol)) },
    column("line", "int", symbols.line),
    column("layer", "string", layer),
    column("test", "boolean", symbols.is_test),
    { name: "parent", type: "string", of: (symbol) => symbols.id[cell(symbols.parent, symbol) ?? NONE] ?? null },
    ...(await mapAttributes(snapshot, graph)),
  ];
  if (steps) nodeAttributes.push({ name: "depth", type: "int", of: (symbol) => steps.get(symbol)?.depth ?? null });
  const edgeAttributes = await describeEdges(snapshot, graph);
  return { snapshot: snapshot.digest, graph, selection, nodeAttributes, edgeAttributes };
}

function column(name: string, type: Attribute["type"], values: ArrayLike<Value>): Attribute {
  return { name, type, of: (row) => cell(values, row) };
}

async function mapAttributes(snapshot: Snapshot, { symbols, children }: LoadedGraph): Promise<Attribute[]> {
  const [{ symbol: placed, community, x, y }, { name }] = await Promise.all([
    snapshot.columns("positions", ["symbol", "community", "x", "y"]),
    snapshot.columns("communities", ["name"]),
  ]);
  if (placed.length === 0) return [];
  const rows = firstRows(placed, symbols.count);

  // The map draws a field or a column as part of what holds it, and a file as the one declaration that it wraps.
  function position(symbol: number): number {
    let holder: number | null = symbol;
    while (holder !== null && rows[holder] === NONE) holder = cell(symbols.parent, holder);
    holder ??= children(symbol).find((child) => rows[child] !== NONE) ?? NONE;
    return rows[holder] ?? NONE;
  }
  function coordinate(axis: ArrayLike<number>, symbol: number): number | null {
    const value = axis[position(symbol)];
    // Further digits are noise from widening a 32-bit float.
    return value === undefined ? null : Number(value.toPrecision(7));
  }
  return [
    { name: "community", type: "int", of: (symbol) => community[position(symbol)] ?? null },
    { name: "community_name", type: "string", of: (symbol) => name[community[position(symbol)] ?? NONE] ?? null },
    { name: "x", type: "float", of: (symbol) => coordinate(x, symbol) },
    { name: "y", type: "float", of: (symbol) => coordinate(y, symbol) },
  ];
}

async function describeEdges(snapshot: Snapshot, { symbols: { files }, edges }: LoadedGraph): Promise<Attribute[]> {
  const [{ rule }, evidence] = await Promise.all([
    snapshot.columns("edges", ["rule"]),
    snapshot.columns("evidence", ["edge", "file", "line"]),
  ]);
  const places = firstRows(evidence.edge, rule.length);
  const file = (edge: number): number => evidence.file[cell(places, edge)] ?? NONE;
  return [
    column("relation", "string", edges.relation),
    column("confidence", "string", edges.confidence),
    column("rule", "string", rule),
    column("runs", "boolean", edges.runs),
    { name: "repo", type: "string", of: (edge) => files.repo[file(edge)] ?? null },
    { name: "path", type: "string", of: (edge) => files.path[file(edge)] ?? null },
    { name: "line", type: "int", of: (edge) => evidence.line[cell(places, edge)] ?? null },
  ];
}

/** For each key below `count`, the first row that holds it. */
function firstRows(keys: ArrayLike<number>, count: number): Int32Array {
  const rows = new Int32Array(count).fill(NONE);
  for (let row = keys.length - 1; row >= 0; row--) rows[cell(keys, row)] = row;
  return rows;
}
