import type { BoundFile } from "../../../../../schemas/bound.ts";
import type { SymbolKind } from "../../../../../schemas/vocabulary.ts";
import { isModule, type ScipSymbol } from "./parse-symbol.ts";
import type { Occurrence } from "./place-occurrences.ts";

export const IDENTIFIER = /^[#@]?[\p{L}_$][\p{L}\p{N}\p{M}_$]*$/u;
/** Words that stand for a symbol of another name. */
export const STAND_INS = /^(?:this|self|Self|cls|super|base|new|constructor|default|var|auto|crate|init|it|_)$/;
const INSIDE_WORD = /^[\p{L}\p{N}_]{2}$/u;
const GIVES_ALIAS = /\b(?:import|export|use|using|as|require|alias|from)\b/;
const NEW_STATEMENT = /^(?:(?:pub|async|export) )*(?:def|class|func|fn|fun|function|struct|type) |^[\p{L}_][\w.]*\(/u;
const ALWAYS_INDEXED: ReadonlySet<SymbolKind> = new Set(["class", "interface", "function", "method"]);

/**
 * The first line at which the text cannot be the one that was indexed. An index seldom holds the text or its hash,
 * but it says where every name stood, and few edits leave all of them in place.
 */
export function findChange(
  occurrences: readonly Occurrence[],
  lines: readonly string[],
  own: BoundFile | undefined,
  exportedAliases: ReadonlySet<string>,
): number | undefined {
  const aliases = new Map<string, Set<ScipSymbol>>();

  function fits({ symbol, text, line, column, isDefinition, extent }: Occurrence): boolean {
    // A module has no name in its own text, and the range of a dotted one is often loose.
    if (isModule(symbol)) return !isDefinition || !extent || extent.end.line <= lines.length + 1;
    if (text === undefined) return false;
    if (text === "") return true;
    const whole = lines[line - 1] ?? "";
    const cutsWord = (at: number): boolean => at > 0 && INSIDE_WORD.test(whole.slice(at - 1, at + 1));
    if (cutsWord(column - 1) || cutsWord(column - 1 + text.length) || text !== text.trim()) return false;
    const last = symbol.descriptors.at(-1);
    if (!last || last.suffix === "meta" || !IDENTIFIER.test(last.name) || last.name === "default") return true;
    if (text.toLowerCase().includes(last.name.toLowerCase()) && !IDENTIFIER.test(text)) return true;
    if (text.replace(/^@/, "") === last.name.replace(/^@/, "") || STAND_INS.test(text)) return true;
    // An operator or a bracket may stand for the method behind it, and a type's name for its constructor.
    if (!/[\p{L}_]/u.test(text)) return !isDefinition && last.suffix === "method";
    if (symbol.descriptors.at(-2)?.name === text || `${text}Attribute` === last.name) return true;
    if (last.name.replace(/^[gs]et_?/, "").toLowerCase() === text.toLowerCase()) return true;
    if (GIVES_ALIAS.test(whole) || whole.includes(last.name))
      aliases.set(text, (aliases.get(text) ?? new Set<ScipSymbol>()).add(symbol));
    return aliases.get(text)?.has(symbol) ?? exportedAliases.has(text);
  }

  return occurrences.find((it) => !fits(it))?.line ?? findAddition(occurrences, lines, own);
}

/** Code that moved no indexed name: a declaration on a line where the index has nothing, or code after its end. */
function findAddition(
  occurrences: readonly Occurrence[],
  lines: readonly string[],
  own: BoundFile | undefined,
): number | undefined {
  const indexed = new Set(occurrences.map(({ line }) => line));
  const added = own?.declarations.find(
    ({ kind, line, name }) =>
      ALWAYS_INDEXED.has(kind) && !indexed.has(line) && name !== "default" && lines[line - 1]?.includes(name),
  );
  if (added) return added.line;
  const last = occurrences.reduce(
    (most, { line, extent }) => Math.max(most, line, extent ? extent.end.line - Number(extent.end.column === 1) : 0),
    0,
  );
  const after = lines.slice(last).findIndex((line) => NEW_STATEMENT.test(line));
  return after < 0 ? undefined : last + after + 1;
}
