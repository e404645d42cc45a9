import { type Call, type Code, type CodeSymbol, itemsOf, property, symbolsIn, type Value } from "../../plugin.ts";
import { returnedIn } from "./returned-in.ts";

/** Nest's own decorators of these names; other frameworks use the same words. */
export function nestDecorators(code: Code, symbol: CodeSymbol, ...names: readonly string[]): Call[] {
  if (!symbol.attributes?.some(({ type }) => type.library?.startsWith("@nestjs/"))) return [];
  return code.attributes(symbol, ...names).filter(({ library }) => library?.startsWith("@nestjs/"));
}

/** What a module's decorator lists under a key. */
export function listedBy(module: CodeSymbol, key: string, code: Code): Value {
  return nestDecorators(code, module, "Module").flatMap((call) => itemsOf(property(call.arg(0), key, call)));
}

/** A module, those that it imports to any depth, and their controllers. */
export function contentsOf(root: Value, code: Code): Set<CodeSymbol> {
  const found = new Set<CodeSymbol>();
  const seen = new Set<unknown>();
  const queue = [...root];
  for (const atom of queue) {
    const key = atom.kind === "symbol" ? atom.symbol : "expr" in atom ? atom.expr : atom;
    if (seen.has(key)) continue;
    seen.add(key);
    if (atom.kind === "symbol") {
      found.add(atom.symbol);
      queue.push(...listedBy(atom.symbol, "imports", code), ...listedBy(atom.symbol, "controllers", code));
    }
    if (atom.kind === "object")
      queue.push(...["module", "imports", "controllers"].flatMap((it) => itemsOf(atom.get(it))));
    if (atom.kind === "library" && atom.name === "forwardRef") queue.push(...returnedIn(atom.call?.arg(0) ?? [], code));
  }
  return found;
}

export function controllersOf(module: Value, code: Code): CodeSymbol[] {
  return symbolsIn(module).flatMap((it) => symbolsIn(listedBy(it, "controllers", code)));
}
