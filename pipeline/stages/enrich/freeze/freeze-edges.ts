import type { SymbolId } from "../../../../schemas/expression.ts";
import type { EdgeRow, EvidenceRow } from "../../../../schemas/tables.ts";
import { Confidence, Relation } from "../../../../schemas/vocabulary.ts";
import { memoize } from "../../../graph/multimap.ts";
import { compareText } from "../../../text/compare-text.ts";
import type { CodeFile } from "../code/code-symbol.ts";
import type { Draft } from "./draft.ts";

export interface Numbering {
  readonly symbols: ReadonlyMap<SymbolId, number>;
  readonly files: ReadonlyMap<CodeFile, number>;
}

const RELATIONS = Relation.options.toSorted(compareText);
const RELATION_RANKS = new Map(RELATIONS.map((relation, rank) => [relation, rank]));
const CONFIDENCES = Confidence.options;
const NO_WRAPPERS: number[] = [];

// There are several drafts for each row that remains, so each waits as a record of integers, unseen by the collector.
const SOURCE = 0;
const TARGET = 1;
const RELATION = 2;
const FILE = 3;
const LINE = 4;
const COLUMN = 5;
const CONFIDENCE = 6;
const RULE = 7;
const RUNS = 8;
const IS_USE = 9;
const VIA = 10;
const WIDTH = 11;

interface Records {
  readonly cells: Int32Array;
  readonly rules: readonly string[];
  readonly wrappers: readonly number[][];
}

/** One edge for each source, target and relation, and one piece of evidence for each of its places. */
export function freezeEdges(
  eachEdge: Draft["eachEdge"],
  numbering: Numbering,
): { edges: EdgeRow[]; evidence: EvidenceRow[] } {
  const records = recordsOf(eachEdge, numbering);
  const { cells } = records;
  let order: Int32Array = new Int32Array(cells.length / WIDTH).map((_, index) => index * WIDTH);
  order = sortedBy(order, cells, RELATION, RELATIONS.length);
  order = sortedBy(order, cells, TARGET, numbering.symbols.size);
  order = sortedBy(order, cells, SOURCE, numbering.symbols.size);

  const edges: EdgeRow[] = [];
  const evidence: EvidenceRow[] = [];
  for (let next = 0; next < order.length;) {
    const group = [order[next++]!];
    while (next < order.length && isSameEdge(cells, group[0]!, order[next]!)) group.push(order[next++]!);
    edges.push(edgeRow(edges.length, group, records));
    addEvidence(evidence, edges.length - 1, group, records);
  }
  return { edges, evidence };
}

function recordsOf(eachEdge: Draft["eachEdge"], { symbols, files }: Numbering): Records {
  let cells = new Int32Array(WIDTH * (symbols.size + 1) * 4);
  let end = 0;
  const rules: string[] = [];
  const ruleNumber = memoize((rule: string) => rules.push(rule) - 1);
  const wrappers = [NO_WRAPPERS];
  // Edges come in runs from one source.
  let lastFrom = "";
  let source: number | undefined;
  eachEdge(({ source: from, target: to, relation, confidence, rule, runs, file: inFile, at, isUse, via }) => {
    if (from !== lastFrom) source = symbols.get((lastFrom = from));
    const target = symbols.get(to);
    const file = files.get(inFile);
    if (source === undefined || target === undefined || file === undefined) return;
    if (end === cells.length) {
      const full = cells;
      cells = new Int32Array(end * 2);
      cells.set(full);
    }
    cells[end + SOURCE] = source;
    cells[end + TARGET] = target;
    cells[end + RELATION] = RELATION_RANKS.get(relation)!;
    cells[end + FILE] = file;
    cells[end + LINE] = at.line;
    cells[end + COLUMN] = at.column;
    cells[end + CONFIDENCE] = CONFIDENCES.indexOf(confidence);
    cells[end + RULE] = ruleNumber(rule);
    cells[end + RUNS] = runs ? 1 : 0;
    cells[end + IS_USE] = isUse ? 1 : 0;
    if (via?.length) cells[end + VIA] = wrappers.push(via.flatMap((id) => symbols.get(id) ?? [])) - 1;
    end += WIDTH;
  });
  return { cells: cells.subarray(0, end), rules, wrappers };
}

/** A counting sort, which keeps the order of equals. */
function sortedBy(order: Int32Array, cells: Int32Array, field: number, keyCount: number): Int32Array {
  const starts = new Int32Array(keyCount + 1);
  // Gathered first, because the records are too large to read out of order.
  const keys = new Int32Array(order.length);
  for (let at = 0; at < keys.length; at++) starts[(keys[at] = cells[at * WIDTH + field]!) + 1]!++;
  for (let key = 0; key < keyCount; key++) starts[key + 1]! += starts[key]!;
  const sorted = new Int32Array(order.length);
  for (let at = 0; at < order.length; at++) sorted[starts[keys[order[at]! / WIDTH]!]!++] = order[at]!;
  return sorted;
}

function isSameEdge(cells: Int32Array, a: number, b: number): boolean {
  return (
    cells[a + TARGET] === cells[b + TARGET] &&
    cells[a + SOURCE] === cells[b + SOURCE] &&
    cells[a + RELATION] === cells[b + RELATION]
  );
}

function edgeRow(edge: number, group: readonly number[], { cells, rules }: Records): EdgeRow {
  let surest = group[0]!;
  let runs = false;
  for (const record of group) {
    if (cells[record + CONFIDENCE]! < cells[surest + CONFIDENCE]!) surest = record;
    runs ||= cells[record + RUNS] === 1;
  }
  return {
    edge,
    source: cells[surest + SOURCE]!,
    target: cells[surest + TARGET]!,
    relation: RELATIONS[cells[surest + RELATION]!]!,
    confidence: CONFIDENCES[cells[surest + CONFIDENCE]!]!,
    rule: rules[cells[surest + RULE]!]!,
    runs,
  };
}

function addEvidence(rows: EvidenceRow[], edge: number, group: number[], { cells, wrappers }: Records): void {
  if (!isInOrder(group, cells)) group.sort((a, b) => compareRecords(cells, a, b));
  for (let next = 0; next < group.length;) {
    const first = group[next++]!;
    const isUse = cells[first + IS_USE] === 1;
    let confidence = cells[first + CONFIDENCE]!;
    for (; next < group.length && compareRecords(cells, first, group[next]!) === 0; next++) {
      // A use keeps the binder's own confidence.
      if (!isUse) confidence = Math.min(confidence, cells[group[next]! + CONFIDENCE]!);
    }
    rows.push({
      edge,
      file: cells[first + FILE]!,
      line: cells[first + LINE]!,
      col: cells[first + COLUMN]!,
      confidence: CONFIDENCES[confidence]!,
      is_use: isUse,
      via: wrappers[cells[first + VIA]!]!,
    });
  }
}

function isInOrder(group: readonly number[], cells: Int32Array): boolean {
  for (let at = 1; at < group.length; at++) if (compareRecords(cells, group[at - 1]!, group[at]!) > 0) return false;
  return true;
}

function compareRecords(cells: Int32Array, a: number, b: number): number {
  return (
    cells[a + FILE]! - cells[b + FILE]! ||
    cells[a + LINE]! - cells[b + LINE]! ||
    cells[a + COLUMN]! - cells[b + COLUMN]!
  );
}

export function comparePlaces(
  a: Pick<EvidenceRow, "file" | "line" | "col">,
  b: Pick<EvidenceRow, "file" | "line" | "col">,
): number {
  return a.file - b.file || a.line - b.line || a.col - b.col;
}
