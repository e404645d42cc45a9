import type { SymbolKind } from "../../schemas/vocabulary.ts";
import { cell } from "../graph/cell.ts";
import { append, groupBy, memoize } from "../graph/multimap.ts";
import type { Columns } from "../snapshot/snapshot.ts";
import { baseName } from "../text/base-name.ts";

/** Each gives a few symbols in ascending order, among which are all that the text could mean. */
export interface SymbolIndex {
  readonly withId: (id: string) => readonly number[];
  /** By the part after the last dot, case and quotes aside. Routes and screens have rules of their own, and all come. */
  readonly calledLike: (name: string) => readonly number[];
  /** Files' own symbols, by the part after the last slash. */
  readonly filesLike: (path: string) => readonly number[];
}

/** Built on first use, so that a query without an anchor does not pay for it. */
export function indexSymbols(
  { id, kind, name, short_name, file }: Columns<"symbols", "id" | "kind" | "name" | "short_name" | "file">,
  paths: ArrayLike<string>,
): SymbolIndex {
  const ofKind = memoize((wanted: SymbolKind) => {
    const found: number[] = [];
    for (let symbol = 0; symbol < kind.length; symbol++) if (kind[symbol] === wanted) found.push(symbol);
    return found;
  });
  let byName: Map<string, number[]> | undefined;
  let byFileName: Map<string, number[]> | undefined;

  function indexNames(): Map<string, number[]> {
    const index = new Map<string, number[]>();
    for (let symbol = 0; symbol < kind.length; symbol++) {
      const [long, short] = [cell(name, symbol), cell(short_name, symbol)];
      append(index, lastName(long), symbol);
      if (long !== short && !long.endsWith(`.${short}`)) append(index, lastName(short), symbol);
    }
    return index;
  }

  return {
    withId(wanted) {
      const symbol = Array.prototype.indexOf.call(id, wanted);
      return symbol < 0 ? [] : [symbol];
    },
    calledLike(text) {
      const named = (byName ??= indexNames()).get(lastName(text)) ?? [];
      return [...new Set([...named, ...ofKind("route"), ...ofKind("screen")])].toSorted((a, b) => a - b);
    },
    filesLike(path) {
      byFileName ??= groupBy(ofKind("file"), (symbol) => baseName(cell(paths, cell(file, symbol))));
      return byFileName.get(baseName(path)) ?? [];
    },
  };
}

function lastName(name: string): string {
  return name
    .slice(name.lastIndexOf(".") + 1)
    .toLowerCase()
    .replace(/[[\]"`]/g, "");
}
