import type { ImportCount } from "../../../../schemas/imports.ts";
import type { LogFacts } from "../../../../schemas/log-facts.ts";
import type { EmittedFromRow, LogStatementRow } from "../../../../schemas/log-tables.ts";
import type { Graph } from "../../../../schemas/tables.ts";
import { mapCode } from "../../../graph/logs/code-map.ts";
import { lineTracer, outcomeOf, type Source, type Traced } from "../../../graph/logs/trace-lines.ts";
import { compareText } from "../../../text/compare-text.ts";

export interface LogMatcher {
  /** Adds a log's edges, all or none, and accounts for each of its lines. */
  add(repo: string, log: LogFacts): ImportCount[];
  edges(): EmittedFromRow[];
}

type Edges = Map<string, EmittedFromRow>;

export function matchLogs(graph: Graph, statements: readonly LogStatementRow[]): LogMatcher {
  const { files, symbols, declarations } = graph;
  const code = mapCode({
    files: { repo: column(files, "repo"), path: column(files, "path") },
    symbols: {
      id: column(symbols, "id"),
      kind: column(symbols, "kind"),
      short_name: column(symbols, "short_name"),
      file: column(symbols, "file"),
      line: column(symbols, "line"),
      parent: column(symbols, "parent"),
      origin: column(symbols, "origin"),
    },
    signatures: column(symbols, "signature"),
    declarations: {
      symbol: column(declarations, "symbol"),
      file: column(declarations, "file"),
      start_line: column(declarations, "start_line"),
      end_line: column(declarations, "end_line"),
    },
  });
  const trace = lineTracer(code, statements);
  const all: Edges = new Map();

  return {
    add(repo, log) {
      const edges: Edges = new Map();
      const counts = new Map<string | null, number>([[null, 0]]);
      for (const traced of trace(log.lines(), { prefers: repo })) {
        const reason = reasonOf(traced);
        counts.set(reason, (counts.get(reason) ?? 0) + 1);
        for (const row of new Map(rowsOf(traced).map((each) => [keyOf(each), each])).values()) merge(edges, row);
      }
      for (const row of edges.values()) merge(all, row);
      return [...counts].map(([reason, count]) => ({
        item: "line",
        outcome: reason ? "dropped" : "kept",
        reason,
        count,
      }));
    },
    edges: () =>
      [...all.values()].toSorted(
        (a, b) =>
          a.symbol - b.symbol || a.file - b.file || a.line - b.line || (a.statement ?? -1) - (b.statement ?? -1),
      ),
  };
}

function reasonOf(traced: Traced): string | null {
  const outcome = outcomeOf(traced);
  if (outcome !== "unmatched") return outcome === "matched" ? null : outcome;
  const { items, isTooLong } = traced.line;
  if (isTooLong) return "too_long";
  if (items.length === 0) return "no_message";
  return items.every((item) => "runtime" in item) ? "frame_outside_estate" : "no_statement_fits";
}

function rowsOf({ line: { items, time }, found }: Traced): EmittedFromRow[] {
  return found.flatMap((groups, index) =>
    groups
      .flatMap((sources): readonly Source[] => (sources.length === 1 ? sources : []))
      .map(({ symbol, file, line, statement, confidence }): EmittedFromRow => {
        const isNamed = confidence === "exact" && "template" in items[index]!;
        const rule = statement === null ? "logs_frame" : isNamed ? "logs_template" : "logs_message";
        return { symbol, file, line, statement, rule, confidence, count: 1, last_seen: time };
      }),
  );
}

function keyOf({ symbol, file, line, statement }: EmittedFromRow): string {
  return `${symbol} ${file} ${line} ${statement}`;
}

function merge(edges: Edges, row: EmittedFromRow): void {
  const earlier = edges.get(keyOf(row));
  if (!earlier) return void edges.set(keyOf(row), row);
  const isSurer = row.rule === "logs_template" || (row.confidence === "exact" && earlier.confidence !== "exact");
  const isLater = compareText(row.last_seen ?? "", earlier.last_seen ?? "") > 0;
  edges.set(keyOf(row), {
    ...(isSurer ? row : earlier),
    count: earlier.count + row.count,
    last_seen: (isLater ? row : earlier).last_seen,
  });
}

function column<Row, Key extends keyof Row>(rows: readonly Row[], key: Key): Row[Key][] {
  return rows.map((row) => row[key]);
}
