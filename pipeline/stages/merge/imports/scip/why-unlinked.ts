import type { Links } from "./link-symbols.ts";
import { isModule, isParameter, type ScipSymbol } from "./parse-symbol.ts";

export type Unlinked = "module" | "local" | "library" | "changed_file" | "undefined_symbol" | "no_declaration";

/** Why a symbol of the index is none of the estate's. */
export function whyUnlinked(symbol: ScipSymbol, { definitions, packages }: Links): Unlinked {
  const definition = definitions.get(symbol);
  if (isModule(symbol)) return "module";
  if (isParameter(symbol)) return "local";
  // scip-python makes a local of whatever it cannot resolve.
  if (!definition)
    return packages.has(symbol.package) || symbol.descriptors.length === 0 ? "undefined_symbol" : "library";
  if (symbol.isLocal) return "local";
  return definition.file.change ? "changed_file" : "no_declaration";
}
