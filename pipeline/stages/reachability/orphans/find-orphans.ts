import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { FindingRow, Graph, LivenessRow, SymbolRow, Tables } from "../../../../schemas/tables.ts";
import type { SymbolKind } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import { compareText } from "../../../text/compare-text.ts";
import { type Doubt, findDoubts } from "./find-doubts.ts";
import { isJudged } from "./is-judged.ts";
import { liveness } from "./liveness.ts";
import { tiesOf } from "./ties.ts";

export type Finding = Pick<FindingRow, "fingerprint" | "rule" | "symbol" | "confidence" | "message">;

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

const RULES: ReadonlyMap<SymbolKind, Finding["rule"]> = new Map([
  ["procedure", "unused_procedure"],
  ["sql_function", "unused_procedure"],
  ["table", "unused_table"],
  ["view", "unused_table"],
]);

/** What identity stores, schedulers, loggers and migration tools keep in a database for themselves. */
const LIBRARY_OBJECTS =
  /^hangfire\.|(^|\.)(AspNet(Users|Roles|User[A-Z]\w+|RoleClaims)$|aspnet_|QRTZ_|OpenIddict|ELMAH_|(__\w*Migrations?History|__RefactorLog|DataProtectionKeys|SchemaVersions|VersionInfo|sysdiagrams|flyway_schema_history|_prisma_migrations|(sp|fn)_\w*diagram\w*)$)/i;

const NO_ROOTS: Doubt = { confidence: "possible", reason: "No entry point was found in the estate." };

/** What no root reaches. The graph has no node for a library's type, so `bound` tells who extends one. */
export function findOrphans(
  graph: Graph & Partial<Pick<Tables, "emitted_from">>,
  bound?: Partial<Pick<BoundEstate, "files" | "projects">>,
): { live: Uint8Array; findings: Finding[]; liveness: LivenessRow[] } {
  const { symbols } = graph;
  const rowsWhere = (test: (row: SymbolRow) => boolean): number[] => symbols.filter(test).map(({ symbol }) => symbol);
  const ties = tiesOf(bound?.files ?? []);
  const spread = liveness(graph, ties);
  const roots = rowsWhere(({ root, is_test }) => root !== null && !is_test);
  const libraryObjects = rowsWhere(({ kind, name }) => RULES.has(kind) && LIBRARY_OBJECTS.test(name));
  const logged = graph.emitted_from?.map(({ symbol }) => symbol).filter((symbol) => !cell(symbols, symbol).is_test);
  const live = new Uint8Array(symbols.length);
  const fromRoots = [...spread(live, roots), ...spread(live, libraryObjects), ...spread(live, logged ?? [])];
  const tested = live.slice();
  const tests = rowsWhere(({ is_test }) => is_test);
  const fromTests = spread(tested, tests);
  const doubts = findDoubts(graph, bound?.projects ?? [], live, spread, ties);

  const isOrphan = (row: SymbolRow): boolean =>
    !live[row.symbol] && !ties.scaffolding.has(row.id) && canBeFlagged(graph, row);
  const isInsideOrphan = ({ parent }: SymbolRow): boolean =>
    parent !== null && (isOrphan(cell(symbols, parent)) || isInsideOrphan(cell(symbols, parent)));

  const findings = symbols
    .filter((row) => isOrphan(row) && !isInsideOrphan(row))
    .map(({ symbol, id, kind, name }): Finding => {
      const rule = RULES.get(kind) ?? "orphan";
      const what = `the ${kind.replace("sql_", "SQL ").replace("_", " ")} ${name}`;
      const claim = tested[symbol] ? `Only tests reach ${what}.` : `No screen, route or entry point reaches ${what}.`;
      const doubt = roots.length === 0 ? NO_ROOTS : doubts.get(symbol);
      return {
        fingerprint: `${rule} ${id}`,
        rule,
        symbol,
        confidence: doubt?.confidence ?? "exact",
        message: doubt ? `${claim} ${doubt.reason}` : claim,
      };
    })
    .toSorted((a, b) => compareText(a.fingerprint, b.fingerprint));
  const rows: (LivenessRow | undefined)[] = symbols.map(() => undefined);
  for (const [reached_from, steps] of [
    ["root", fromRoots],
    ["test", fromTests],
  ] as const) {
    for (const { symbol, previous, link, edge } of steps) rows[symbol] = { symbol, previous, link, edge, reached_from };
  }
  return { live, findings, liveness: rows.filter((row) => row !== undefined) };
}

function canBeFlagged(graph: Graph, { symbol, kind, file, origin, is_test }: SymbolRow): boolean {
  if (!isJudged(graph, symbol)) return false;
  const { role, path } = cell(graph.files, file);
  return role === "source" && !is_test && origin === null && !NEVER_FLAGGED.has(kind) && !/\.d\.[cm]?ts$/.test(path);
}
