import type { Config } from "../../../../schemas/config.ts";
import type { ImportFile, ImportRow } from "../../../../schemas/imports.ts";
import type { EmittedFromRow, LogStatementRow } from "../../../../schemas/log-tables.ts";
import type { Graph } from "../../../../schemas/tables.ts";
import { importRows, thrownRow } from "../../../sources/imports/import-rows.ts";

type WithStatements = Graph & { readonly log_statements: readonly LogStatementRow[] };

/** Matches the imported logs to the frozen graph. One that fails adds no edge, and a row that says why. */
export async function joinLogs<Enriched extends WithStatements>(
  graph: Enriched,
  imports: readonly ImportFile[],
  { storeSource }: Config,
): Promise<{ graph: Enriched & { readonly emitted_from: readonly EmittedFromRow[] }; rows: ImportRow[] }> {
  const logs = imports.filter(({ kind }) => kind === "logs");
  const { edges, rows } = logs.length > 0 ? await matchAll(graph, logs) : { edges: [], rows: [] };
  // A template is source text.
  const stored = graph.log_statements.map((row) => (storeSource === false ? { ...row, template: null } : row));
  return { graph: { ...graph, log_statements: stored, emitted_from: edges }, rows };
}

async function matchAll(
  graph: WithStatements,
  logs: readonly ImportFile[],
): Promise<{ edges: EmittedFromRow[]; rows: ImportRow[] }> {
  const [{ readLogs }, { matchLogs }] = await Promise.all([import("./read-logs.ts"), import("./match-logs.ts")]);
  const matcher = matchLogs(graph, graph.log_statements);
  const rows = logs.flatMap((file) => {
    try {
      return importRows(file, matcher.add(file.repo, readLogs(file)));
    } catch (error) {
      return [thrownRow(file, error)];
    }
  });
  return { edges: matcher.edges(), rows };
}
