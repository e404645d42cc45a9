import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { FindingRow, Graph, SymbolRow } from "../../../../schemas/tables.ts";
import type { SymbolKind } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import { compareText } from "../../../text/compare-text.ts";
import { findDoubts } from "./find-doubts.ts";
import { libraryContracts } from "./library-contracts.ts";
import { liveness } from "./liveness.ts";

/** Data, containers, and what a framework or the database runs unasked. */
const NEVER_FLAGGED: ReadonlySet<SymbolKind> = new Set([
  "file",
  "namespace",
  "template",
  "constructor",
  "property",
  "field",
  "event",
  "enum_member",
  "screen",
  "route",
  "column",
  "trigger",
]);

export type Finding = Pick<FindingRow, "fingerprint" | "rule" | "symbol" | "confidence" | "message">;

/** The code that no root reaches. The graph has no node for a library's type, so `bound` tells who extends one. */
export function findOrphans(
  graph: Graph,
  bound?: Pick<BoundEstate, "files">,
): { live: Uint8Array; findings: Finding[] } {
  const { symbols } = graph;
  const rowsWhere = (test: (row: SymbolRow) => boolean): number[] => symbols.filter(test).map(({ symbol }) => symbol);
  const contracts = libraryContracts(bound?.files ?? []);
  const spread = liveness(graph, contracts.methods);
  const roots = rowsWhere(({ root, is_test }) => root !== null && !is_test);
  const live = new Uint8Array(symbols.length);
  spread(live, roots);
  const tested = live.slice();
  spread(
    tested,
    rowsWhere(({ is_test }) => is_test),
  );
  const doubts = findDoubts(graph, live, spread, contracts);

  const isOrphan = (row: SymbolRow): boolean => !live[row.symbol] && canBeFlagged(graph, row);
  const isInsideOrphan = ({ parent }: SymbolRow): boolean =>
    parent !== null && (isOrphan(cell(symbols, parent)) || isInsideOrphan(cell(symbols, parent)));

  const findings = symbols
    .filter((row) => isOrphan(row) && !isInsideOrphan(row))
    .map(({ symbol, id, kind, name }): Finding => {
      const what = `the ${kind.replace("sql_", "SQL ").replace("_", " ")} ${name}`;
      const claim = tested[symbol] ? `Only tests reach ${what}.` : `No screen, route or entry point reaches ${what}.`;
      const doubt = roots.length === 0 ? "No entry point was found in the estate." : doubts.get(symbol);
      return {
        fingerprint: `orphan ${id}`,
        rule: "orphan",
        symbol,
        confidence: doubt ? "possible" : "exact",
        message: doubt ? `${claim} ${doubt}` : claim,
      };
    })
    .toSorted((a, b) => compareText(a.fingerprint, b.fingerprint));
  return { live, findings };
}

function canBeFlagged({ files }: Graph, { kind, file, origin, is_test }: SymbolRow): boolean {
  const { role, path } = cell(files, file);
  return role === "source" && !is_test && origin === null && !NEVER_FLAGGED.has(kind) && !/\.d\.[cm]?ts$/.test(path);
}
