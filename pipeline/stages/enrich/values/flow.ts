import type { Point, Scope, Write } from "../code/body.ts";
import { concat, onlyWhen, union } from "./alternatives.ts";
import { conditionsOf, runs, scopesOf } from "./truth.ts";
import { type Atom, type Env, evaluate, type Frame, once, remember, unknown, type Value } from "./value.ts";

const MAX_CHANGES = 64;

/** A local's slot or a member's id, with what it holds before the body's first write. */
export interface Variable {
  readonly key: number | string;
  readonly label: string;
  readonly initial: () => Value;
}

/** What a variable holds at a point: the writes before it, latest first, until one is certain to have run. */
export function valueAt(variable: Variable, { frame, point }: Env): Value {
  const writes = frame.machine.code.body(point.holder).writes.get(variable.key);
  if (!writes) return union([variable.initial()]);
  const around = new Set(scopesOf(point.scope));
  const settled = new Set<Scope>();
  const values: Value[] = [];
  for (let at = writes.length - 1; at >= 0; at--) {
    const write = writes[at]!;
    if (write.order >= point.order && !mayRunEarlier(write, point)) continue;
    const apart = scopesOf(write.scope).filter((scope) => !around.has(scope));
    // Each change that may or may not happen doubles the alternatives, and is read from all those before it.
    const mayChange = apart.length > 0 && (write.append ?? write.property !== undefined);
    if (mayChange && (at >= MAX_CHANGES || (values.length > 0 && frame.machine.isExhausted()))) {
      values.push(unknown(variable.label));
      continue;
    }
    if (apart.some((scope) => settled.has(scope) || hasRival(scope, around) || runs(scope, frame) === false)) continue;
    values.push(onlyWhen(afterWrite(variable, write, frame), conditionsOf(apart, frame)));
    if (write.order < point.order && settle(apart, settled, frame)) return union(values);
  }
  return union([...values, variable.initial()]);
}

/** A callback runs later than it is written, so a write further down may come first. */
function mayRunEarlier(write: Write, point: Point): boolean {
  if (write.append || write.property !== undefined) return false;
  const written = scopesOf(write.scope);
  return scopesOf(point.scope).some((scope) => scope.kind === "lambda" && !written.includes(scope));
}

function hasRival(scope: Scope, scopes: ReadonlySet<Scope>): boolean {
  if (scope.kind !== "branch") return false;
  return [...scopes].some((other) => other.kind === "branch" && other.test === scope.test && other.when !== scope.when);
}

/** Marks the scopes, innermost first, that cannot end without a write. True if that holds for all of them. */
function settle(apart: readonly Scope[], settled: Set<Scope>, frame: Frame): boolean {
  return apart.every((scope) => {
    settled.add(scope);
    return runs(scope, frame) === true || hasRival(scope, settled);
  });
}

export function afterWrite(variable: Variable, write: Write, frame: Frame): Value {
  const env: Env = { frame, point: write };
  return remember(frame, write, variable.label, () => {
    const { property } = write;
    const value = once(() => evaluate(write.value, env));
    if (property === undefined) return write.append ? concat([valueAt(variable, env), value()]) : value();
    // An appended property is read again from the variable as it was.
    const patch = write.append ? once(() => concat([evaluate(write.to, env), value()])) : value;
    return valueAt(variable, env).map((atom) => patched(atom, property, patch));
  });
}

export function patched(atom: Atom, property: string, value: () => Value): Atom {
  return { ...atom, patches: new Map([...(atom.patches ?? []), [property, value]]) };
}
