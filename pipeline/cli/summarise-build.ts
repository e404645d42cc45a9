import { join } from "node:path";
import type { ImportAccount } from "../../schemas/answers/imports.ts";
import { needsAction } from "../../schemas/finding.ts";
import type { StageStatus } from "../../schemas/manifest.ts";
import type { DiagnosticRow, SymbolRow, Tables } from "../../schemas/tables.ts";
import type { Relation, SymbolKind } from "../../schemas/vocabulary.ts";
import { historyNotes } from "../query/decisions/history-notes.ts";
import { importAccounts } from "../query/import-accounts.ts";
import { tally } from "../query/tally.ts";
import type { RunResult } from "../run.ts";

/** Largest first. */
export type Counts = Readonly<Record<string, number>>;

/** What `build --json` prints. */
export interface BuildSummary {
  readonly snapshot: string;
  readonly folder: string;
  readonly degraded: boolean;
  readonly stages: readonly StageStatus[];
  readonly repos: RunResult["repos"];
  readonly jobs: RunResult["jobs"];
  readonly found: {
    readonly files: Counts;
    readonly symbols: Counts;
    readonly edges: Counts;
    readonly findings: Counts;
  };
  readonly skipped: readonly { readonly language: string; readonly reason: string; readonly files: number }[];
  readonly imports: readonly ImportAccount[];
  readonly uses: Readonly<Record<"bound" | "candidates" | "external" | "unresolved", number>>;
  readonly gaps: Counts;
  readonly diagnostics: { readonly total: number; readonly first: readonly DiagnosticRow[] };
  readonly warnings: readonly string[];
  readonly next: readonly string[];
}

/** The part that the inputs alone decide. Its commands lack their `--out`. */
export type BuildAccount = Omit<BuildSummary, "folder">;

const SHOWN_DIAGNOSTICS = 3;
/** Within double quotes, these characters mean nothing to any shell. */
const QUOTABLE = /^[\p{L}\p{N}_/.][\p{L}\p{N} _./:{}-]*$/u;

export function summaryOf(
  { snapshot, ...account }: BuildAccount,
  out: string,
  warnings: readonly string[],
): BuildSummary {
  return {
    snapshot,
    folder: join(out, "snapshots", snapshot),
    ...account,
    warnings: [...warnings, ...account.warnings],
    next: account.next.map((command) => `throughline ${command}${outFlag(out)}`),
  };
}

export function accountOf(result: RunResult, graphOnly: boolean): BuildAccount {
  const { tables, stages } = result;
  const total = (column: `uses_${keyof BuildSummary["uses"]}`): number =>
    tables.files.reduce((sum, file) => sum + file[column], 0);
  return {
    snapshot: result.digest,
    degraded: stages.some(({ status }) => status === "degraded" || status === "failed"),
    stages,
    repos: result.repos,
    jobs: result.jobs,
    found: {
      files: countBy(tables.files, (file) => file.language),
      symbols: countBy(tables.symbols, (symbol) => symbol.kind),
      edges: countBy(tables.edges, (edge) => edge.relation),
      findings: countBy(tables.findings.filter(needsAction), (finding) => finding.rule),
    },
    skipped: Object.entries(countBy(tables.skipped, (file) => `${file.reason}\n${file.language}`)).map(
      ([key, files]) => {
        const [reason = "", language = ""] = key.split("\n");
        return { language, reason, files };
      },
    ),
    imports: importAccounts(tables.imports),
    uses: {
      bound: total("uses_bound"),
      candidates: total("uses_candidates"),
      external: total("uses_external"),
      unresolved: total("uses_unresolved"),
    },
    gaps: countBy(tables.gaps, (gap) => gap.kind),
    diagnostics: { total: tables.diagnostics.length, first: tables.diagnostics.slice(0, SHOWN_DIAGNOSTICS) },
    warnings: historyNotes(tables.histories.filter(({ state }) => state === "shallow" || state === "unreadable")),
    next: nextCommands(tables, graphOnly),
  };
}

function nextCommands(tables: Tables, graphOnly: boolean): string[] {
  const route = mostUsed(tables, "route", ["requests"]);
  const table = mostUsed(tables, "table", ["reads", "writes"]);
  const code =
    route || table ? undefined : (mostUsed(tables, "method", ["calls"]) ?? mostUsed(tables, "function", ["calls"]));
  const openJoins = tables.gaps.some(({ kind }) => kind !== "use");
  return [
    graphOnly ? "overview" : "serve",
    route && `trace "${route.name}"`,
    table && `cross-stack-path "${table.name}"`,
    code && `blast-radius "${code.name}"`,
    tables.findings.some(needsAction) && "findings",
    tables.imports.length > 0 && "imports",
    openJoins && "coverage",
    tables.diagnostics.length > SHOWN_DIAGNOSTICS && 'sql "SELECT * FROM diagnostics"',
  ].filter((command) => typeof command === "string");
}

/** A symbol that makes a good first anchor: much used, and the only one of its name. */
function mostUsed(tables: Tables, kind: SymbolKind, relations: readonly Relation[]): SymbolRow | undefined {
  const uses = new Uint32Array(tables.symbols.length);
  for (const { target, relation } of tables.edges)
    if (relations.includes(relation)) uses[target] = (uses[target] ?? 0) + 1;
  const ofKind = tables.symbols.filter((symbol) => symbol.kind === kind);
  const names = countBy(ofKind, ({ name }) => name);
  return ofKind
    .filter(({ name, is_test }) => !is_test && names[name] === 1 && QUOTABLE.test(name))
    .toSorted((a, b) => (uses[b.symbol] ?? 0) - (uses[a.symbol] ?? 0))[0];
}

function outFlag(out: string): string {
  if (out === "output") return "";
  if (/^[\w./][\w./-]*$/.test(out)) return ` --out ${out}`;
  return process.platform === "win32" ? ` --out "${out}"` : ` --out '${out.replaceAll("'", String.raw`'\''`)}'`;
}

function countBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Counts {
  return tally(items.map(keyOf));
}
