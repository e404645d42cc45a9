import type { Miss, Subject } from "../../../schemas/answers/coverage.ts";
import type { GapRow } from "../../../schemas/tables.ts";
import { cell } from "../../graph/cell.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { loadGraph } from "../load-graph.ts";
import { isSqlKind } from "../plain-names.ts";

/** One request, data call, route or procedure. */
export interface Checked {
  readonly subject: Subject;
  readonly repo: string;
  /** It has an edge better than `possible`. */
  readonly isSure: boolean;
  readonly miss: Miss | null;
}

interface Call {
  readonly subject: Subject;
  readonly file: number;
  readonly line: number;
  readonly gaps: GapRow[];
  hasEdge: boolean;
  isSure: boolean;
}

export function isOutside({ reason }: Pick<GapRow, "reason">): boolean {
  return reason === "host_outside_estate";
}

/** Each place outside tests where code makes a request or a data call, however many subclasses run it. */
export async function checkCalls(snapshot: Snapshot, gaps: readonly GapRow[]): Promise<Checked[]> {
  const [{ symbols, edges }, evidence] = await Promise.all([
    loadGraph(snapshot),
    snapshot.columns("evidence", ["edge", "file", "line", "col", "confidence"]),
  ]);
  const isSql = (symbol: number): boolean => isSqlKind(cell(symbols.kind, symbol));
  const calls = new Map<string, Call>();
  function callAt(subject: Subject, file: number, line: number, col: number): Call {
    const key = `${subject} ${file} ${line} ${col}`;
    const call = calls.get(key) ?? { subject, file, line, gaps: [], hasEdge: false, isSure: false };
    calls.set(key, call);
    return call;
  }

  for (let row = 0; row < evidence.edge.length; row++) {
    const edge = cell(evidence.edge, row);
    const source = cell(edges.source, edge);
    const isRequest = edges.relation[edge] === "requests";
    const isData = edges.runs[edge] && isSql(cell(edges.target, edge)) && !isSql(source);
    if (!(isRequest || isData) || symbols.is_test[source]) continue;
    const subject = isRequest ? "requests" : "data";
    const call = callAt(subject, cell(evidence.file, row), cell(evidence.line, row), cell(evidence.col, row));
    call.hasEdge = true;
    call.isSure ||= evidence.confidence[row] !== "possible";
  }
  for (const gap of gaps) {
    if (isSql(gap.symbol)) continue;
    callAt(gap.kind === "request" ? "requests" : "data", gap.file, gap.line, gap.col).gaps.push(gap);
  }

  return [...calls.values()].map(({ subject, file, line, gaps: own, hasEdge, isSure }) => {
    const place = symbols.place(file, line);
    const failures = own.filter((gap) => !isOutside(gap));
    const told = failures.length > 0 || hasEdge ? failures : own;
    const [first] = told;
    const status = failures.length === 0 ? "outside" : hasEdge ? "partly" : "missed";
    const name = [...new Set(told.map((gap) => gap.name))].join(", ");
    const miss: Miss | null = first
      ? { subject, status, name, reason: first.reason, fix: first.fix, suspect: null, ...place }
      : null;
    return { subject, repo: place.repo, isSure, miss };
  });
}
