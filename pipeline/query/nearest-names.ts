import { distance } from "fastest-levenshtein";
import { cell } from "../graph/cell.ts";
import type { Symbols } from "./load-symbols.ts";

const SUGGESTIONS = 5;

/** The symbols among `pool` that someone who typed `text` may have meant, nearest first. */
export function nearestNames(symbols: Symbols, pool: readonly number[], text: string): number[] {
  const wanted = text.toLowerCase();
  const fileName = wanted.slice(wanted.lastIndexOf("/") + 1);
  const member = wanted.slice(wanted.lastIndexOf(".") + 1);

  function cost(symbol: number): number {
    if (symbols.kind[symbol] === "file") {
      const path = cell(symbols.files.path, cell(symbols.file, symbol)).toLowerCase();
      return slips(fileName, path.slice(path.lastIndexOf("/") + 1));
    }
    const name = cell(symbols.name, symbol).toLowerCase();
    const shortName = cell(symbols.short_name, symbol).toLowerCase();
    // Failing a near spelling: a longer name that holds the text, then the right member on another type.
    const loose = name.includes(wanted) ? 100 : shortName === member ? 200 : Infinity;
    return Math.min(
      slips(wanted, name),
      slips(wanted, shortName),
      loose < Infinity ? loose + distance(wanted, name) : loose,
    );
  }

  const near = pool
    .filter((symbol) => symbols.origin[symbol] === null)
    .map((symbol) => ({ symbol, cost: cost(symbol) }))
    .filter((it) => it.cost < Infinity)
    .toSorted((a, b) => a.cost - b.cost || symbols.byPlace(a.symbol, b.symbol));
  return near.slice(0, SUGGESTIONS).map(({ symbol }) => symbol);
}

function slips(wanted: string, name: string): number {
  const allowed = Math.min(Math.ceil(wanted.length / 3), 5);
  if (Math.abs(wanted.length - name.length) > allowed) return Infinity;
  const found = distance(wanted, name);
  return found <= allowed ? found : Infinity;
}
