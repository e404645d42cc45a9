import { SearchAnswer, SearchInput } from "../../schemas/answers/search.ts";
import type { SymbolKind } from "../../schemas/vocabulary.ts";
import { cell } from "../graph/cell.ts";
import { remember } from "../snapshot/remember.ts";
import { loadSymbols, type Symbols } from "./load-symbols.ts";
import { nearestNames } from "./nearest-names.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";

/** Among equally good matches, what people look for most comes first, and kinds not listed last. */
const KIND_ORDER: readonly (readonly SymbolKind[])[] = [
  ["screen", "route", "table", "procedure", "view"],
  ["class", "interface", "component", "struct", "enum", "type_alias"],
  ["function", "method", "sql_function", "trigger"],
  ["file"],
];
const KIND_RANK = new Map(KIND_ORDER.flatMap((kinds, rank) => kinds.map((kind) => [kind, rank] as const)));

const searchTexts = remember(
  async ({ name, kind, file, place }: Symbols) =>
    Array.from(name, (text, symbol) => {
      if (kind[symbol] !== "file") return text.toLowerCase();
      const { repo, path } = place(cell(file, symbol), 1);
      return `${repo}/${path}`.toLowerCase();
    }),
  new WeakMap(),
);

export const search: Query<SearchInput, SearchAnswer> = {
  name: "search",
  description:
    "Find symbols, routes, tables and files by part of their name. Use it to get an anchor for the other queries.",
  example: { text: "order", kind: "procedure" },
  input: SearchInput,
  output: SearchAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const symbols = await loadSymbols(snapshot);
    const texts = await searchTexts(symbols);
    const wanted = input.text.toLowerCase();
    const words = wanted.replace(/\[(\w+)\]/g, "$1").split(/\s+/);
    const pool = symbols.where(input.repo, (symbol) => !input.kind || symbols.kind[symbol] === input.kind);

    function rank(symbol: number): number {
      const [text, kind] = [cell(texts, symbol), cell(symbols.kind, symbol)];
      const short = cell(symbols.short_name, symbol).toLowerCase();
      const kindRank = KIND_RANK.get(kind) ?? KIND_ORDER.length;
      const isExact = text === wanted || (short === wanted && kindRank < KIND_ORDER.length);
      // A member that matches only through its type's name is the weakest match.
      const isOwn = kindRank === 0 || words.some((word) => short.includes(word));
      const closeness = isExact ? 0 : isOwn ? 1 : 2;
      const isAside = symbols.is_test[symbol] || symbols.origin[symbol] !== null;
      return (closeness * 2 + Number(isAside)) * (KIND_ORDER.length + 1) + kindRank;
    }

    const found = pool
      .filter((symbol) => words.every((word) => cell(texts, symbol).includes(word)))
      .map((symbol) => ({ symbol, rank: rank(symbol), length: cell(texts, symbol).length }))
      .toSorted((a, b) => a.rank - b.rank || a.length - b.length || a.symbol - b.symbol);
    return {
      ...shown.header(found.length),
      nodes: shown.of(found).map(({ symbol }) => symbols.node(symbol)),
      nearest: found.length > 0 ? [] : nearestNames(symbols, pool, input.text).map(symbols.node),
      gaps: [],
      totalGaps: 0,
    };
  },
};
