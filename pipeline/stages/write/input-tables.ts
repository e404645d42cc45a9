import type { BoundEstate } from "../../../schemas/bound.ts";
import type { Config } from "../../../schemas/config.ts";
import type { Diagnostic, Estate } from "../../../schemas/estate.ts";
import type { DiagnosticRow, Graph, SourceRow, Tables } from "../../../schemas/tables.ts";
import { compareText } from "../../text/compare-text.ts";
import { maskSecrets } from "../../sources/mask-secrets.ts";

/** The tables that record the input itself, rather than the graph drawn from it. */
export function inputTables(
  estate: Estate,
  bound: Pick<BoundEstate, "diagnostics">,
  graph: Pick<Graph, "files">,
  config: Config,
): Pick<Tables, "diagnostics" | "skipped" | "sources"> {
  return {
    diagnostics: diagnosticRows([...estate.diagnostics, ...bound.diagnostics]),
    skipped: estate.skipped.toSorted((a, b) => compareText(a.repo, b.repo) || compareText(a.path, b.path)),
    sources: config.storeSource === false ? [] : sourceRows(estate, graph),
  };
}

function sourceRows(estate: Estate, graph: Pick<Graph, "files">): SourceRow[] {
  const wanted = new Set(graph.files.map(({ hash }) => hash));
  const stored = estate.files.filter(({ role, hash }) => role !== "config" && hash !== "" && wanted.has(hash));
  return [...new Map(stored.map(({ hash, text }) => [hash, text]))]
    .toSorted(([a], [b]) => compareText(a, b))
    .map(([hash, text]) => ({ hash, text: maskSecrets(text) }));
}

function diagnosticRows(diagnostics: readonly Diagnostic[]): DiagnosticRow[] {
  const rows = diagnostics.map(({ file, line, code, message }) => {
    const [repo = "", ...path] = file.split("/");
    return { repo, path: path.join("/"), line, code, message: maskSecrets(message) };
  });
  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()].toSorted(
    (a, b) =>
      compareText(a.repo, b.repo) ||
      compareText(a.path, b.path) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      compareText(a.code, b.code) ||
      compareText(a.message, b.message),
  );
}
