import type { Line } from "../../../schemas/answers/sweep.ts";
import { UserError } from "../../../schemas/user-error.ts";
import type { Language } from "../../../schemas/vocabulary.ts";
import { adjacency, type Adjacency } from "../../graph/adjacency.ts";
import { cell } from "../../graph/cell.ts";
import { firstWhere } from "../../graph/first-where.ts";
import { memoize } from "../../graph/multimap.ts";
import { remember } from "../../snapshot/remember.ts";
import type { Columns, Snapshot } from "../../snapshot/snapshot.ts";
import { packedRegions } from "../../text/scan-names.ts";
import { loadGraph, type LoadedGraph } from "../load-graph.ts";
import { pace } from "./pace.ts";

const WIDEST_LINE = 140;
const SOURCES_AT_ONCE = 100;
const CHARACTERS_IN_A_STINT = 2_000_000;

export interface Spot {
  readonly file: number;
  readonly line: number;
  readonly column: number;
}

type RowsOnLine = (file: number, line: number) => number[];

/** The source text, with what the graph knows about places in it. */
export interface EstateText {
  readonly graph: LoadedGraph;
  /** By file. */
  readonly texts: readonly (string | undefined)[];
  readonly language: ArrayLike<Language>;
  readonly unswept: number;
  readonly evidence: Columns<"evidence", "edge" | "file" | "line" | "col" | "confidence" | "is_use">;
  readonly declarations: Columns<"declarations", "symbol" | "file" | "line" | "col" | "start_line" | "end_line">;
  readonly gaps: Columns<"gaps", "file" | "line" | "col" | "reason">;
  readonly onLine: Readonly<Record<"evidence" | "declarations" | "gaps", RowsOnLine>>;
  readonly regionsIn: (file: number) => Int32Array;
  readonly evidenceOf: Adjacency;
  readonly declarationsOf: Adjacency;
  /** The innermost declaration around a line. Text and graph are both read through it, so that they compare. */
  readonly holderOf: (spot: Spot) => number;
  /** The offset at which a line starts, or past the last line the length of the text. */
  readonly lineStart: (file: number, line: number) => number;
  readonly lineAt: (spot: Spot) => Line;
}

export const loadText = remember(async (snapshot: Snapshot): Promise<EstateText> => {
  const [graph, files, evidence, declarations, gaps, skipped, byHash] = await Promise.all([
    loadGraph(snapshot),
    snapshot.columns("files", ["hash", "language"]),
    snapshot.columns("evidence", ["edge", "file", "line", "col", "confidence", "is_use"]),
    snapshot.columns("declarations", ["symbol", "file", "line", "col", "start_line", "end_line"]),
    snapshot.columns("gaps", ["file", "line", "col", "reason"]),
    snapshot.columns("skipped", ["path"]),
    readSources(snapshot),
  ]);
  if (byHash.size === 0 && Array.from(files.hash).some(Boolean)) {
    throw new UserError(
      "This query reads the source text, which was left out of the snapshot.",
      'Remove "storeSource": false from the configuration and build again. `blast-radius` needs no text.',
    );
  }
  const { symbols } = graph;
  const texts = Array.from(files.hash, (hash) => byHash.get(hash));
  const inFile = {
    evidence: adjacency(evidence.file, texts.length),
    declarations: adjacency(declarations.file, texts.length),
    gaps: adjacency(gaps.file, texts.length),
  };

  const holders = new Map<number, number[]>();
  function holdersByLine(file: number): number[] {
    const symbolOf = (row: number): number => cell(declarations.symbol, row);
    const span = (row: number): number => cell(declarations.end_line, row) - cell(declarations.start_line, row);
    const isRoute = (row: number): number => Number(symbols.kind[symbolOf(row)] === "route");
    const isFile = (row: number): number => Number(symbols.kind[symbolOf(row)] === "file");
    const outerFirst = Array.from(inFile.declarations(file))
      .filter((row) => symbols.origin[symbolOf(row)] === null && symbols.kind[symbolOf(row)] !== "column")
      .toSorted((a, b) => isFile(b) - isFile(a) || span(b) - span(a) || isRoute(b) - isRoute(a) || a - b);
    const byLine = outerFirst.slice(0, 1).map(symbolOf);
    for (const row of outerFirst) {
      const end = cell(declarations.end_line, row);
      for (let line = cell(declarations.start_line, row); line <= end; line++) byLine[line] = symbolOf(row);
    }
    holders.set(file, byLine);
    return byLine;
  }
  function holderOf({ file, line }: Spot): number {
    const byLine = holders.get(file) ?? holdersByLine(file);
    return byLine[line] ?? cell(byLine, 0);
  }

  const startsIn = memoize((file: number): Int32Array => {
    const text = texts[file] ?? "";
    const starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    return Int32Array.from(starts);
  });
  const lineStart = (file: number, line: number): number => startsIn(file)[line - 1] ?? texts[file]?.length ?? 0;
  function lineAt(spot: Spot): Line {
    const { file, line, column } = spot;
    const whole = texts[file]?.slice(lineStart(file, line), lineStart(file, line + 1)).replace(/\n$/, "") ?? "";
    const start = whole.trim().length > WIDEST_LINE ? Math.max(0, column - WIDEST_LINE / 2) : 0;
    const text = whole.slice(start).trim().slice(0, WIDEST_LINE);
    return { ...symbols.place(file, line), column, text, holder: cell(symbols.name, holderOf(spot)) };
  }

  return {
    graph,
    texts,
    language: files.language,
    unswept: texts.filter((text) => text === undefined).length + skipped.path.length,
    evidence,
    declarations,
    gaps,
    onLine: {
      evidence: rowsOnLine(inFile.evidence, evidence.line),
      declarations: rowsOnLine(inFile.declarations, declarations.line),
      gaps: rowsOnLine(inFile.gaps, gaps.line),
    },
    regionsIn: memoize((file) => packedRegions(texts[file] ?? "", cell(files.language, file))),
    evidenceOf: adjacency(evidence.edge, graph.edges.source.length),
    declarationsOf: adjacency(declarations.symbol, symbols.count),
    holderOf,
    lineStart,
    lineAt,
  };
}, new WeakMap());

/** By hash. In steps, since decoding all of a large estate at once would hold up the host's other callers. */
async function readSources(snapshot: Snapshot): Promise<Map<string, string>> {
  const byHash = new Map<string, string>();
  if (!snapshot.manifest.files["sources.parquet"]) return byHash;
  const { length } = (await snapshot.columns("sources", ["hash"])).hash;
  const worked = pace(CHARACTERS_IN_A_STINT);
  for (let first = 0; first < length; first += SOURCES_AT_ONCE) {
    const rows = Array.from({ length: Math.min(SOURCES_AT_ONCE, length - first) }, (_, index) => first + index);
    const sources = await snapshot.rows("sources", rows);
    for (const { hash, text } of sources) byHash.set(hash, text);
    await worked(sources.reduce((sum, { text }) => sum + text.length, 0));
  }
  return byHash;
}

function rowsOnLine(inFile: Adjacency, lines: ArrayLike<number>): RowsOnLine {
  const sortedIn = memoize((file: number) => inFile(file).toSorted((a, b) => lines[a]! - lines[b]! || a - b));
  return (file, line) => {
    const rows = sortedIn(file);
    const found: number[] = [];
    let at = firstWhere(rows.length, (index) => lines[rows[index]!]! >= line);
    for (; at < rows.length && lines[rows[at]!] === line; at++) found.push(rows[at]!);
    return found;
  };
}

export function bySpot(a: Spot, b: Spot): number {
  return a.file - b.file || a.line - b.line || a.column - b.column;
}
