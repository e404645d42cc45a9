// Objects and arrays, whose contents are evaluated when they are asked for.
import type { Expr, Property } from "../../../../schemas/expression.ts";
import { memoize } from "../../../graph/multimap.ts";
import { stringsOf, union } from "./alternatives.ts";
import { propertyOf } from "./members.ts";
import { type Atom, type Env, evaluate, unknown, type Value } from "./value.ts";

// A spread reaches its source's contents outside any expression, where the evaluator's own limits do not count.
const MAX_SPREADS = 24;
let spreads = 0;

/** A list that spreads another twice doubles. */
export const MAX_ITEMS = 10_000;

/** Computed once. What spreads itself, as `state = { ...state }` does, adds nothing the second time round. */
function contents<Item>(compute: () => readonly Item[]): () => readonly Item[] {
  let known: readonly Item[] | undefined;
  return () => {
    if (known || spreads > MAX_SPREADS) return known ?? [];
    known = [];
    spreads += 1;
    try {
      return (known = compute());
    } finally {
      spreads -= 1;
    }
  };
}

export function arrayOf(expr: Extract<Expr, { kind: "array" }>, env: Env): Atom {
  return { kind: "array", items: contents(() => itemsIn(expr.items, env)) };
}

function itemsIn(exprs: readonly Expr[], env: Env): Value[] {
  const items: Value[] = [];
  for (const expr of exprs) {
    if (expr.kind !== "spread") {
      items.push(evaluate(expr, env));
      continue;
    }
    for (const atom of evaluate(expr.value, env)) {
      const added = atom.kind === "array" ? atom.items() : [[atom]];
      if (items.length + added.length > MAX_ITEMS) return [...items, unknown("")];
      for (const item of added) items.push(item);
    }
  }
  return items;
}

export function objectOf(expr: Extract<Expr, { kind: "object" }>, env: Env): Atom {
  const spreadNames = ({ value }: Property): readonly string[] =>
    evaluate(value, env).flatMap((atom) => (atom.kind === "object" ? atom.names() : []));
  const getter = memoize((name: string) => contents(() => lookUp(expr.properties, name, env)));
  return {
    kind: "object",
    expr,
    holder: env.point.holder,
    names: contents(() => [
      ...new Set(
        expr.properties.flatMap((property) =>
          property.name === undefined ? spreadNames(property) : namesOf(property, env),
        ),
      ),
    ]),
    get: (name) => getter(name)(),
  };
}

function namesOf({ name, key }: Property, env: Env): readonly string[] {
  return key ? stringsOf(evaluate(key, env)) : name === undefined ? [] : [name];
}

function lookUp(properties: readonly Property[], name: string, env: Env): Value {
  const found: Value[] = [];
  let isHidden = false;
  for (const property of properties.toReversed()) {
    if (namesOf(property, env).includes(name)) return union([...found, evaluate(property.value, env)]);
    if (property.name !== undefined) continue;
    const sources = evaluate(property.value, env);
    // Options of unknown origin that are spread over a request add headers far more often than a verb or a URL.
    const values = sources.map((atom) =>
      atom.kind === "unknown" && !atom.open ? [] : propertyOf(atom, name, env.frame),
    );
    isHidden ||= sources.some((atom) => atom.kind === "unknown");
    found.push(...values);
    if (sources.length > 0 && sources.every((atom, index) => atom.kind === "object" && values[index]?.length)) break;
  }
  const value = union(found);
  // An address that nothing else gives must be in there, and must not vanish without a gap.
  return value.length === 0 && isHidden && /^(url|uri|path)$/.test(name) ? unknown(name) : value;
}
