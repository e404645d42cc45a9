import type { Node } from "../../../schemas/answers/answer.ts";
import type { Choice } from "../../../schemas/answers/cohorts.ts";
import type { Layer } from "../../../schemas/layer.ts";
import type { Language, SymbolKind } from "../../../schemas/vocabulary.ts";
import { adjacency } from "../../graph/adjacency.ts";
import { cell } from "../../graph/cell.ts";
import { remember } from "../../snapshot/remember.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { baseName } from "../../text/base-name.ts";
import { loadSymbols } from "../load-symbols.ts";

/** A symbol, or a file. A file has the name, kind, layer and pattern of its main declaration. */
export interface Member {
  /** Whose vectors it has. */
  readonly symbol: number;
  readonly file: number;
  readonly node: Node;
  /** Without owner, schema, folder or extension. */
  readonly identifier: string;
  readonly language: Language;
  readonly layer: Layer;
  readonly pattern: string | null;
  /** Its first and last line; undefined for a whole file. */
  readonly lines: readonly [number, number] | undefined;
}

/** Members only where their kind is asked for. */
const PARTS: ReadonlySet<SymbolKind> = new Set([
  "file",
  "namespace",
  "field",
  "property",
  "event",
  "variable",
  "enum_member",
  "column",
]);

/** All that could be in a cohort, by place: neither generated nor vendored, and no inherited copy. */
export async function loadMembers(snapshot: Snapshot, { of, kind }: Pick<Choice, "of" | "kind">): Promise<Member[]> {
  const { symbols, parts, files, declarations, inFile } = await loadColumns(snapshot);
  const symbolAt = (row: number): number => cell(declarations.symbol, row);
  const kindAt = (row: number): SymbolKind => cell(symbols.kind, symbolAt(row));

  function memberAt(row: number, whole?: number): Member {
    const [symbol, file] = [symbolAt(row), cell(declarations.file, row)];
    return {
      symbol: whole ?? symbol,
      file,
      node: { ...symbols.node(symbol), ...symbols.place(file, cell(declarations.line, row)) },
      identifier: kindAt(row) === "file" ? stemOf(cell(symbols.files.path, file)) : cell(symbols.short_name, symbol),
      language: cell(files.language, file),
      layer: cell(parts.layer, symbol),
      pattern: cell(parts.pattern, symbol),
      lines: whole === undefined ? [cell(declarations.start_line, row), cell(declarations.end_line, row)] : undefined,
    };
  }

  /** The outermost, then the one that the file is named after, then one with a pattern, then the longest. */
  function mainAmong(rows: readonly number[], stem: string): number | undefined {
    const merit = (row: number): number => {
      const symbol = symbolAt(row);
      const parent = cell(symbols.parent, symbol);
      const isOutermost = parent === null || symbols.kind[parent] === "file" || symbols.kind[parent] === "namespace";
      if (/^(?:file|namespace|route|screen)$/.test(kindAt(row))) return kindAt(row) === "file" ? 0 : -1;
      const length = cell(declarations.end_line, row) - cell(declarations.start_line, row) + 1;
      const isNamesake = isOutermost && plain(cell(symbols.short_name, symbol)) === stem;
      return (
        4 * Number(isOutermost) + 2 * Number(isNamesake) + Number(parts.pattern[symbol] !== null) - 1 / (length + 1) + 1
      );
    };
    const merits = rows.map(merit);
    return rows[merits.indexOf(merits.reduce((a, b) => Math.max(a, b), -1))];
  }

  return Array.from(files.role).flatMap((role, file) => {
    if (role !== "source" && role !== "test") return [];
    const all = Array.from(inFile(file)).filter((row) => symbols.origin[symbolAt(row)] === null);
    const rows = all
      .filter((row) => (kind ? kindAt(row) === kind : of === "file" || !PARTS.has(kindAt(row))))
      .toSorted((a, b) => cell(declarations.line, a) - cell(declarations.line, b) || a - b);
    if (of === "symbol") {
      // A partial type is a member once, at its main declaration.
      const isMain = (row: number): boolean =>
        symbols.file[symbolAt(row)] === file && symbols.line[symbolAt(row)] === declarations.line[row];
      return rows.filter(isMain).map((row) => memberAt(row));
    }
    const main = mainAmong(rows, plain(stemOf(cell(symbols.files.path, file))));
    return main === undefined ? [] : [memberAt(main, symbolAt(all.find((row) => kindAt(row) === "file") ?? main))];
  });
}

const loadColumns = remember(async (snapshot: Snapshot) => {
  const [symbols, parts, files, declarations] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("symbols", ["layer", "pattern"]),
    snapshot.columns("files", ["role", "language"]),
    snapshot.columns("declarations", ["symbol", "file", "line", "start_line", "end_line"]),
  ]);
  return { symbols, parts, files, declarations, inFile: adjacency(declarations.file, files.role.length) };
}, new WeakMap());

function stemOf(path: string): string {
  return baseName(path).replace(/\.\w+$/, "");
}

function plain(name: string): string {
  return name.replace(/[-_.]/g, "").toLowerCase();
}
