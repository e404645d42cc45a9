// Questions that plugins ask of values.
import type { CodeSymbol } from "../code/code-symbol.ts";
import { isNull, onlyWhen, union } from "./alternatives.ts";
import { MAX_ITEMS } from "./literals.ts";
import { propertyOf } from "./members.ts";
import { type Atom, type Call, unknown, type Value } from "./value.ts";

const MAX_DEPTH = 8;

/** A property of each alternative. A value of unknown origin gives an unknown, and an object without it nothing. */
export function property(value: Value, name: string, { env }: Call): Value {
  return union(value.map((atom) => onlyWhen(propertyOf(atom, name, env.frame), atom.when)));
}

/** Puts `fallback` in the place of null, or of no value at all. */
export function orElse(value: Value, fallback: Value): Value {
  if (value.length === 0) return fallback;
  return union(value.map((atom) => (isNull(atom) ? onlyWhen(fallback, atom.when) : [atom])));
}

/** The alternatives, with arrays replaced by their items to any depth. */
export function itemsOf(value: Value): Value {
  const items: Atom[] = [];
  let met = 0;
  function add(atoms: Value, depth: number): void {
    for (const atom of atoms) {
      if (++met > MAX_ITEMS) return;
      if (atom.kind !== "array") items.push(atom);
      else if (depth < MAX_DEPTH) for (const item of atom.items()) add(item, depth + 1);
    }
  }
  add(value, 0);
  return met > MAX_ITEMS ? [...items, ...unknown("")] : items;
}

export function symbolsIn(value: Value): CodeSymbol[] {
  return value.flatMap((atom) => (atom.kind === "symbol" || atom.kind === "instance" ? [atom.symbol] : []));
}

/** The packages that a library value was imported from, through any members and calls. */
export function libraryOf(value: Value): string[] {
  return value.flatMap((atom: Atom) => {
    if (atom.kind !== "library" && atom.kind !== "unknown") return [];
    const library = (atom.kind === "library" ? atom.library : undefined) ?? atom.type?.library;
    return library ?? (atom.kind === "library" && atom.on ? libraryOf(atom.on()) : []);
  });
}

/** The names of the static types that a call's receiver is known to have. */
export function typeNamesOf(call: Call): string[] {
  if (call.receiverType?.name) return [call.receiverType.name];
  return call.receiver().flatMap((atom) => ("type" in atom && atom.type?.name ? [atom.type.name] : []));
}
