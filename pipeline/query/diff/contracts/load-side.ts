import type { Place } from "../../../../schemas/answers/answer.ts";
import type { BrokenCaller } from "../../../../schemas/answers/contracts.ts";
import type { Confidence, Relation } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import type { Columns, Snapshot } from "../../../snapshot/snapshot.ts";

const SYMBOLS = ["id", "kind", "name", "short_name", "repo", "project", "file", "line", "parent", "hash"] as const;

export interface Link {
  readonly edge: number;
  readonly source: number;
  readonly target: number;
  readonly confidence: Confidence;
}

export interface Site {
  readonly file: number;
  readonly line: number;
}

/** One of the two snapshots, as far as contracts need it. */
export interface Side {
  readonly snapshot: Snapshot;
  readonly symbols: Columns<"symbols", (typeof SYMBOLS)[number]>;
  readonly rowOf: (id: string) => number | undefined;
  readonly links: (...relations: readonly Relation[]) => Link[];
  readonly placeOf: (symbol: number) => Place;
  readonly caller: (symbol: number, site: Site, confidence: Confidence, problem: string) => BrokenCaller;
}

export async function loadSide(snapshot: Snapshot): Promise<Side> {
  const [symbols, files, edges] = await Promise.all([
    snapshot.columns("symbols", SYMBOLS),
    snapshot.columns("files", ["repo", "path"]),
    snapshot.columns("edges", ["source", "target", "relation", "confidence"]),
  ]);
  const rows = new Map(Array.from(symbols.id, (id, row) => [identity(id), row]));
  const place = ({ file, line }: Site): Place => ({ repo: cell(files.repo, file), path: cell(files.path, file), line });
  return {
    snapshot,
    symbols,
    rowOf: (id) => rows.get(identity(id)),
    links(...relations) {
      const links: Link[] = [];
      for (let edge = 0; edge < edges.relation.length; edge++) {
        if (!relations.includes(cell(edges.relation, edge))) continue;
        const [source, target] = [cell(edges.source, edge), cell(edges.target, edge)];
        links.push({ edge, source, target, confidence: cell(edges.confidence, edge) });
      }
      return links;
    },
    placeOf: (symbol) => place({ file: cell(symbols.file, symbol), line: cell(symbols.line, symbol) }),
    caller: (symbol, site, confidence, problem) => ({
      id: cell(symbols.id, symbol),
      name: cell(symbols.name, symbol),
      ...place(site),
      confidence,
      problem,
    }),
  };
}

/** The same symbol in the other snapshot. */
export function counterpart(symbol: number, from: Side, to: Side): number | undefined {
  return to.rowOf(cell(from.symbols.id, symbol));
}

/** The head's row of a symbol whose tokens are as they were. */
export function unchanged(symbol: number, base: Side, head: Side): number | undefined {
  const row = counterpart(symbol, base, head);
  return row !== undefined && cell(head.symbols.hash, row) === cell(base.symbols.hash, symbol) ? row : undefined;
}

export function linkKey({ symbols }: Side, { source, target }: Link): string {
  return `${cell(symbols.id, source)}\n${cell(symbols.id, target)}`;
}

/** Where an edge first stands. */
export async function siteOf({ edge }: Link, { snapshot }: Side): Promise<Site> {
  const evidence = await snapshot.columns("evidence", ["edge", "file", "line"]);
  const row = Array.prototype.indexOf.call(evidence.edge, edge);
  return { file: cell(evidence.file, row), line: cell(evidence.line, row) };
}

/** A line of the base's symbol `from`, carried along to the head's `to`. */
export function carried(line: number, from: number, to: number, base: Side, head: Side): Site {
  return {
    file: cell(head.symbols.file, to),
    line: line - cell(base.symbols.line, from) + cell(head.symbols.line, to),
  };
}

/** What a caller is known by on both sides, since its id changes with its parameters and with a script's path. */
export function nameIn({ symbols }: Side, symbol: number): string {
  return `${cell(symbols.repo, symbol)} ${cell(symbols.name, symbol)}`;
}

export function groupRows<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

/** A database object that is only spelt in another case is the same object. */
function identity(id: string): string {
  return id.startsWith("sql ") ? id.toLowerCase() : id;
}
