import type { Selector } from "../../schemas/config/rules.ts";
import type { Graph, SymbolRow } from "../../schemas/tables.ts";
import { fitsPattern } from "../text/fits-pattern.ts";
import { cell } from "./cell.ts";
import { matchPaths } from "./match-paths.ts";

/** By symbol, whether the configuration's selector means it. */
export function selectSymbols(
  { files, symbols }: Pick<Graph, "files" | "symbols">,
  { paths, names, layers, patterns }: Selector,
): boolean[] {
  const inPaths = paths && files.map(matchPaths(paths));
  const wanted = names?.map((name) => name.split("*")) ?? [];
  const isNamed = ({ kind, name, parent }: SymbolRow): boolean =>
    kind !== "file" &&
    (wanted.some((parts) => fitsPattern(name, parts)) ||
      (parent !== null && kind !== "screen" && isNamed(cell(symbols, parent))));
  return symbols.map(
    (row) =>
      (!inPaths || cell(inPaths, row.file)) &&
      (!layers || layers.includes(row.layer)) &&
      (!patterns || patterns.includes(row.pattern ?? "")) &&
      (!names || isNamed(row)),
  );
}
