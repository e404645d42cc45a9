import { sha256 } from "../../../pipeline/sources/sha256.ts";
import { compareText } from "../../../pipeline/text/compare-text.ts";
import type { Layer } from "../../../schemas/layer.ts";
import type { EdgeRow, FileRow, FindingRow, Graph, SymbolRow } from "../../../schemas/tables.ts";
import type { Language, Relation, SymbolKind } from "../../../schemas/vocabulary.ts";

const LINES_APART = 12;
const STILL: ReadonlySet<Relation> = new Set(["references", "foreign_key"]);
const WITH_BODY: ReadonlySet<SymbolKind> = new Set(["method", "function", "procedure"]);
const PREFIXES: Partial<Record<Language, string>> = { csharp: "cs", typescript: "ts" };

export interface Home {
  readonly repo: string;
  readonly project: string;
  readonly language: Language;
  readonly layer: Layer;
}

export type Declare = (kind: SymbolKind, shortName: string, parent?: SymbolRow) => SymbolRow;

/** Rows in the order they were made. `freeze` sorts and renumbers them as a build would. */
export interface Draft {
  /** Adds a file, and gives the way to declare symbols in it. */
  readonly file: (home: Home, path: string, pattern?: string) => Declare;
  readonly link: (source: SymbolRow, relation: Relation, target: SymbolRow) => void;
  readonly report: (symbol: SymbolRow, rule: FindingRow["rule"], message: string) => void;
  readonly freeze: () => Omit<Graph, "gaps"> & { readonly findings: FindingRow[] };
}

export function startDraft(): Draft {
  const [files, symbols, edges, findings]: [FileRow[], SymbolRow[], EdgeRow[], FindingRow[]] = [[], [], [], []];

  function file({ repo, project, language, layer }: Home, path: string, pattern?: string): Declare {
    const is_test = layer === "test";
    const row: FileRow = {
      file: files.length,
      repo,
      path,
      language,
      role: is_test ? "test" : "source",
      project,
      hash: sha256(`${repo}/${path}`),
      lines: 0,
      imported_from: null,
      uses_bound: 0,
      uses_candidates: 0,
      uses_external: 0,
      uses_unresolved: 0,
    };
    files.push(row);
    const scope = `${PREFIXES[language] ?? language} ${project} ${path}`;
    const declare: Declare = (kind, short_name, parent) => {
      const owner = parent && parent.kind !== "file" ? `${parent.name}.` : "";
      const name = owner + short_name;
      const symbol: SymbolRow = {
        symbol: symbols.length,
        id: kind === "file" ? `${scope}/` : `${scope}/${name}${WITH_BODY.has(kind) ? "()." : "#"}`,
        kind,
        name,
        short_name: short_name.replace(/^dbo\./, ""),
        repo,
        project,
        file: row.file,
        line: row.lines + 1,
        parent: parent?.symbol ?? null,
        origin: null,
        visibility: "public",
        signature: null,
        has_body: WITH_BODY.has(kind),
        is_test,
        layer,
        pattern: pattern ?? null,
        root: kind === "screen" || kind === "route" ? kind : null,
        hash: row.hash.slice(0, 12) + row.lines.toString(16),
      };
      row.lines += LINES_APART;
      symbols.push(symbol);
      return symbol;
    };
    const whole = declare("file", path);
    return (kind, name, parent) =>
      declare(kind, name, parent ?? (kind === "screen" || kind === "route" ? undefined : whole));
  }

  return {
    file,
    link(source, relation, target) {
      files[source.file]!.uses_bound++;
      const ends = { source: source.symbol, target: target.symbol };
      edges.push({ edge: 0, ...ends, relation, confidence: "exact", rule: "generated", runs: !STILL.has(relation) });
    },
    report({ id, symbol, file: at, line }, rule, message) {
      const verdict = { severity: "warning", confidence: "exact", status: "open", reason: null } as const;
      findings.push({
        fingerprint: sha256(`${rule} ${id}`).slice(0, 16),
        rule,
        symbol,
        file: at,
        line,
        message,
        ...verdict,
      });
    },
    freeze: () => freeze(files, symbols, edges, findings),
  };
}

function freeze(
  files: FileRow[],
  symbols: SymbolRow[],
  drafted: EdgeRow[],
  findings: FindingRow[],
): ReturnType<Draft["freeze"]> {
  const fileRows = renumber(files, "file", (a, b) => compareText(a.repo, b.repo) || compareText(a.path, b.path));
  const symbolRows = renumber(symbols, "symbol", (a, b) => compareText(a.id, b.id));
  for (const row of symbols) row.parent = row.parent === null ? null : symbolRows[row.parent]!;
  for (const row of [symbols, findings].flat()) row.file = fileRows[row.file]!;
  for (const row of findings) row.symbol = symbolRows[row.symbol]!;
  for (const row of drafted) [row.source, row.target] = [symbolRows[row.source]!, symbolRows[row.target]!];
  const byEnds = (a: EdgeRow, b: EdgeRow): number =>
    a.source - b.source || a.target - b.target || compareText(a.relation, b.relation);
  const edges = drafted.toSorted(byEnds).filter((row, at, all) => at === 0 || byEnds(all[at - 1]!, row) !== 0);
  edges.forEach((row, edge) => (row.edge = edge));
  return {
    files,
    symbols,
    edges,
    findings: findings.toSorted((a, b) => compareText(a.fingerprint, b.fingerprint)),
    declarations: symbols.map(({ symbol, file, line }) => {
      return { symbol, file, line, col: 1, start_line: line, end_line: line + LINES_APART - 1 };
    }),
    evidence: edges.map(({ edge, source, confidence }) => {
      const { file, line } = symbols[source]!;
      return { edge, file, line: line + 1, col: 1, confidence, is_use: true, via: [] };
    }),
  };
}

/** Sorts in place, and gives each old row number's new one. */
function renumber<Key extends string, Row extends Record<Key, number>>(
  rows: Row[],
  key: Key,
  compare: (a: Row, b: Row) => number,
): Int32Array {
  const moved = new Int32Array(rows.length);
  rows.sort(compare);
  rows.forEach((row: Record<Key, number>, at) => {
    moved[row[key]] = at;
    row[key] = at;
  });
  return moved;
}
