import { distance } from "fastest-levenshtein";
import { cell } from "../graph/cell.ts";
import { baseName } from "../text/base-name.ts";
import { pairsLacking, pairsOf, type LetterPairs } from "./letter-pairs.ts";
import type { Symbols } from "./load-symbols.ts";

type Spellings = Readonly<Record<"names" | "shortNames", LetterPairs>>;

const SUGGESTIONS = 5;
const SPELLINGS = new WeakMap<Symbols, Spellings>();

/** The symbols among `pool` that someone who typed `text` may have meant, nearest first. */
export function nearestNames(symbols: Symbols, pool: readonly number[], text: string): number[] {
  const wanted = text.toLowerCase();
  const fileName = baseName(wanted);
  const member = wanted.slice(wanted.lastIndexOf(".") + 1);

  const { names, shortNames } = spellingsOf(symbols);
  const [ofWanted, ofFileName] = [pairsOf([wanted]), pairsOf([fileName])];

  function cost(symbol: number): number {
    const lacks = pairsLacking(symbols.kind[symbol] === "file" ? ofFileName : ofWanted, names, symbol);
    if (symbols.kind[symbol] === "file") return slips(fileName, names, symbol, lacks);
    const near = Math.min(
      slips(wanted, names, symbol, lacks),
      slips(wanted, shortNames, symbol, pairsLacking(ofWanted, shortNames, symbol)),
    );
    if (near < Infinity) return near;
    // Failing a near spelling: a longer name that holds the text, then the right member on another type.
    const name = names.texts[symbol]!;
    if (lacks === 0 && name.includes(wanted)) return 100 + name.length - wanted.length;
    return shortNames.lengths[symbol] === member.length && shortNames.texts[symbol] === member
      ? 200 + distance(wanted, name)
      : Infinity;
  }

  let best: { symbol: number; cost: number }[] = [];
  for (const symbol of pool) {
    const own = symbols.origin[symbol] === null ? cost(symbol) : Infinity;
    if (own === Infinity || own > (best[SUGGESTIONS - 1]?.cost ?? Infinity)) continue;
    best = [...best, { symbol, cost: own }]
      .toSorted((a, b) => a.cost - b.cost || symbols.byPlace(a.symbol, b.symbol))
      .slice(0, SUGGESTIONS);
  }
  return best.map(({ symbol }) => symbol);
}

function slips(wanted: string, { texts, lengths }: LetterPairs, row: number, lacks: number): number {
  const allowed = Math.min(Math.ceil(wanted.length / 3), 5);
  // One slip spoils two pairs at most.
  if (lacks > 2 * allowed || Math.abs(wanted.length - lengths[row]!) > allowed) return Infinity;
  const found = distance(wanted, texts[row]!);
  return found <= allowed ? found : Infinity;
}

/** In lower case. A file's name is the last part of its path. */
function spellingsOf(symbols: Symbols): Spellings {
  let known = SPELLINGS.get(symbols);
  if (known) return known;
  const names = Array.from(symbols.name, (name, symbol) => {
    if (symbols.kind[symbol] !== "file") return name.toLowerCase();
    const path = cell(symbols.files.path, cell(symbols.file, symbol)).toLowerCase();
    return baseName(path);
  });
  known = { names: pairsOf(names), shortNames: pairsOf(Array.from(symbols.short_name, (name) => name.toLowerCase())) };
  SPELLINGS.set(symbols, known);
  return known;
}
