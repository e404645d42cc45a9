import type { Expr } from "../../../../../schemas/expression.ts";
import { type Atom, type Call, type Code, isCallable, itemsOf, type Runnable, type Value } from "../../plugin.ts";

type Frame = Call["env"]["frame"];

const MAX_WRAPPERS = 4;

/** The alternatives, with a required module replaced by what it exports. */
export function exportedBy(value: Value, code: Code): Value {
  return value.flatMap((atom) => {
    const main = atom.kind === "symbol" ? code.symbols.get(atom.symbol.exports?.["default"]) : undefined;
    return main ? code.valueOf(main) : [atom];
  });
}

/** The functions among a call's arguments, in order. */
export function handlersFrom(call: Call, start: number, code: Code, depth: number = 0): Runnable[] {
  const args = call.expr.kind === "call" || call.expr.kind === "new" ? call.expr.args : [];
  return args.slice(start).flatMap((expr) => {
    const written = expr.kind === "spread" ? expr.value : expr;
    return handlersIn(call.env.frame.machine.evaluate(written, call.env), written, call, code, depth);
  });
}

/** The functions that a value stands for. `written` is the expression that gave it, where there is one. */
export function handlersIn(
  value: Value,
  written: Expr | undefined,
  call: Call,
  code: Code,
  depth: number = 0,
): Runnable[] {
  if (depth > MAX_WRAPPERS) return [];
  const atoms = exportedBy(value, code);
  const named = written?.kind === "name" ? code.symbols.get(written.target) : undefined;
  // `const list = wrap(async () => ...)` holds the handler's code, and is what people call the handler.
  const isMade = named?.value?.kind === "call" || named?.value?.kind === "function";
  if (named && isMade && (named.value?.kind === "function" || depth === 0 || atoms.some(isFunction)))
    return [{ symbol: named }];
  const found = itemsOf(atoms).flatMap((atom) => runnablesOf(atom, call, code, depth));
  return found.length === 0 && named && isCallable(named) ? [{ symbol: named }] : found;
}

function isFunction(atom: Atom): boolean {
  return atom.kind === "lambda" || (atom.kind === "symbol" && isCallable(atom.symbol));
}

function runnablesOf(atom: Atom, call: Call, code: Code, depth: number): Runnable[] {
  if (atom.kind === "library") {
    if (atom.name === "bind") return handlersIn(atom.on?.() ?? [], undefined, call, code, depth + 1);
    return atom.call ? handlersFrom(atom.call, 0, code, depth + 1) : [];
  }
  if (atom.kind === "lambda") {
    const { frame, point } = atom.env;
    if (!frame.call || isAround(frame, call)) return [{ lambda: atom.expr, holder: point.holder }];
    // A factory's lambda is shared by every route that uses it, so it cannot belong to this one.
    return [{ symbol: frame.holder }, ...handlersFrom(frame.call, 0, code, depth + 1)];
  }
  if (atom.kind !== "symbol" || !isCallable(atom.symbol)) return [];
  const { symbol, closure } = atom;
  const [self] = (atom.self?.() ?? []).flatMap((it) => (it.kind === "instance" ? [it.symbol] : []));
  const isInherited = self && symbol.owner && code.hierarchy.lineage(self).includes(symbol.owner);
  const factory = closure && closure.holder === symbol.owner && !isAround(closure, call) ? closure.call : undefined;
  return [isInherited ? { symbol, self } : { symbol }, ...(factory ? handlersFrom(factory, 0, code, depth + 1) : [])];
}

function isAround(frame: Frame, call: Call): boolean {
  const caller = call.env.frame.call;
  return call.env.frame.holder === frame.holder || (caller !== undefined && isAround(frame, caller));
}
