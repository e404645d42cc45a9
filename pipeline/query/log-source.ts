import { type LogMatch, LogSourceAnswer, LogSourceInput } from "../../schemas/answers/log-source.ts";
import type { SymbolKind } from "../../schemas/vocabulary.ts";
import { mapCode } from "../graph/logs/code-map.ts";
import { lineTracer, outcomeOf, type Source, type TraceLines } from "../graph/logs/trace-lines.ts";
import { remember } from "../snapshot/remember.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { readLogLines } from "../text/logs/read-log-lines.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { loadGraph } from "./load-graph.ts";
import { loadSymbols, reposNamed } from "./load-symbols.ts";
import { entriesAbove } from "./log-source-above.ts";
import { loadEmitted } from "./log-source-seen.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";

export const logSource: Query<LogSourceInput, LogSourceAnswer> = {
  name: "log_source",
  description:
    "Find the code behind a log line or stack trace, and the screens and routes above it. " +
    "Use it when you start from an error or a log. It needs no imported logs.",
  example: { log: "warn: Order 1042 could not be shipped" },
  input: LogSourceInput,
  output: LogSourceAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    reposNamed(snapshot, input.repo);
    const [graph, trace, emitted, { template }] = await Promise.all([
      loadGraph(snapshot),
      loadTracer(snapshot),
      loadEmitted(snapshot),
      snapshot.columns("log_statements", ["template"]),
    ]);
    const { symbols } = graph;
    const pasted = readLogLines(input.log.split(/\r\n?|\n/));
    const traced = [...trace(pasted, input.repo === undefined ? undefined : { only: input.repo })];
    const seen = new Map(emitted?.map((row) => [keyOf(row), { count: row.count, lastSeen: row.last_seen }]));

    const matches = new Map<string, LogMatch>();
    const lines = { matched: 0, ambiguous: 0, unmatched: 0 };
    for (const each of traced) {
      lines[outcomeOf(each)] += 1;
      for (const sources of each.found.flat()) {
        const key = sources.map(keyOf).join();
        if (matches.has(key)) continue;
        const ambiguous = sources.length > 1;
        matches.set(key, {
          inputLine: each.line.number,
          kind: sources[0]?.statement === null ? "frame" : "message",
          ambiguous,
          sources: shown.few(sources).map((source) =>
            Object.assign(symbols.place(source.file, source.line), {
              node: symbols.node(source.symbol),
              template: template[source.statement ?? -1] ?? null,
              confidence: ambiguous ? "possible" : source.confidence,
              seen: seen.get(keyOf(source)) ?? null,
            }),
          ),
          totalSources: sources.length,
        });
      }
    }

    const { above, walked } = entriesAbove(graph, traced);
    const ofKind = (kind: SymbolKind): LogSourceAnswer["routes"] =>
      [...above]
        .filter(([symbol]) => symbols.kind[symbol] === kind)
        .map(([symbol, confidence]) => Object.assign(symbols.node(symbol), { confidence }));
    const [screens, routes] = [ofKind("screen"), ofKind("route")];
    return {
      ...shown.header(matches.size),
      matches: shown.of([...matches.values()]),
      lines,
      screens: shown.few(screens),
      totalScreens: screens.length,
      routes: shown.few(routes),
      totalRoutes: routes.length,
      logsImported: emitted !== null,
      templatesStored: template[0] !== null,
      ...(await findGaps(snapshot, shown, walked.size > 0 ? couldReach(symbols, walked) : () => false)),
    };
  },
};

const loadTracer = remember(async (snapshot: Snapshot): Promise<TraceLines> => {
  const [symbols, { signature }, declarations, statements] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("symbols", ["signature"]),
    snapshot.columns("declarations", ["symbol", "file", "start_line", "end_line"]),
    snapshot.rows("log_statements"),
  ]);
  return lineTracer(mapCode({ files: symbols.files, symbols, signatures: signature, declarations }), statements);
}, new WeakMap());

function keyOf({ symbol, file, line, statement }: Omit<Source, "confidence">): string {
  return `${symbol} ${file} ${line} ${statement}`;
}
