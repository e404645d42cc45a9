import { type Atom, type Code, type CodeSymbol, isCallable, itemsOf, property, type Value } from "../../plugin.ts";

const MAX_STEPS = 6;
const PASSES_ON = new Set(["resolve", "of", "from", "defineAsyncComponent", "markRaw"]);

/** What a lazy loader such as `() => import("./a").then((m) => m.A)` gives in the end. A module stays a module. */
export function loadedBy(value: Value, code: Code, steps: number = 0): Value {
  if (steps > MAX_STEPS) return value;
  const next = (inner: Value): Value => loadedBy(inner, code, steps + 1);
  return itemsOf(value).flatMap((atom): Value => {
    if (atom.kind === "lambda" || (atom.kind === "symbol" && isCallable(atom.symbol) && steps === 0))
      return next(code.resultOf([atom]));
    if (atom.kind !== "library" || !atom.call) return [atom];
    const { call } = atom;
    if (PASSES_ON.has(call.name)) return next(call.arg(0));
    if (call.name === "catch" || call.name === "finally") return next(call.receiver());
    if (call.name !== "then") return [atom];
    // Where the binder could not type the callback's parameter, only the name that it picks is known.
    const picked = (it: Atom): Value => {
      const exported = it.kind === "unknown" ? property(next(call.receiver()), it.label, call) : [];
      return exported.length > 0 ? exported : [it];
    };
    return next(code.resultOf(call.arg(0)).flatMap(picked));
  });
}

/** Those of the names that a module exports. */
export function exportsOf(module: CodeSymbol, names: readonly string[], code: Code): CodeSymbol[] {
  return names.flatMap((name) => code.symbols.get(module.exports?.[name]) ?? []);
}

/** A module stands for its default export. */
export function orDefault(symbol: CodeSymbol, code: Code): CodeSymbol[] {
  return symbol.kind === "file" ? exportsOf(symbol, ["default"], code) : [symbol];
}
