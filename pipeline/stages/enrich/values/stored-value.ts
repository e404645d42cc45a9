import type { Write } from "../code/body.ts";
import { type CodeSymbol, declaringType } from "../code/code-symbol.ts";
import { isNull, union } from "./alternatives.ts";
import { constructionsOf } from "./construction.ts";
import { afterWrite, patched, valueAt, type Variable } from "./flow.ts";
import { resolveType, rootFrame, startEnv } from "./frames.ts";
import { returnedBy } from "./invoke.ts";
import { evaluate, type Frame, type Instance, type Machine, once, remember, unknown, type Value } from "./value.ts";

const MAX_WRITES = 8;

/** A module's variable, or a static or constant member. */
export function staticValue(symbol: CodeSymbol, machine: Machine): Value {
  const frame = machine.restingFrame(symbol);
  return remember(frame, symbol, symbol.name, () => {
    if (symbol.kind === "enum_member" && (symbol.file.isDotnet || !symbol.value))
      return [{ kind: "text", template: [symbol.name] }];
    if (hasGetter(symbol, machine)) return returnedBy(frame);
    const initial = evaluate(symbol.value, startEnv(frame));
    return withLaterWrites(
      symbol,
      initial,
      machine.code.writesTo(symbol),
      (holder) => machine.restingFrame(holder),
      frame,
    );
  });
}

/** A field or property of one object: its initialiser, then its constructors, then whatever else assigns it. */
export function instanceValue(instance: Instance, member: CodeSymbol, machine: Machine): Value {
  const frame = memberFrame(instance, member, machine);
  return remember(frame, member, member.name, () => {
    const given = instance.creation?.init().flatMap((init) => (init.kind === "object" ? init.get(member.name) : []));
    if (given?.length) return given;
    if (hasGetter(member, machine)) return returnedBy(frame);
    const initial = once(() => evaluate(member.value, startEnv(frame)));
    const lineage = machine.code.hierarchy.lineage(instance.symbol);
    const isOwn = (holder: CodeSymbol): boolean => lineage.includes(declaringType(holder) ?? holder);
    const writes = machine.code
      .writesTo(member)
      .filter(({ holder, to }) => isOwn(holder) || to.kind !== "name" || to.on?.kind !== "this");
    const later = writes.filter(({ holder }) => holder.kind !== "constructor" || !isOwn(holder));
    const ways = later.length < writes.length ? constructionsOf(instance, machine) : [];
    const made = ways.length > 0 ? union(ways.map((way) => afterConstructors(member, way, initial))) : initial();
    const frameFor = (holder: CodeSymbol): Frame | undefined =>
      isOwn(holder) ? memberFrame(instance, holder, machine) : undefined;
    return withLaterWrites(member, made, later, frameFor, frame);
  });
}

function memberFrame(instance: Instance, holder: CodeSymbol, machine: Machine): Frame {
  const { frames } = instance.state;
  let frame = frames.get(holder);
  if (!frame) frames.set(holder, (frame = { ...rootFrame(machine, holder, false), self: () => [instance] }));
  return frame;
}

function hasGetter(symbol: CodeSymbol, machine: Machine): boolean {
  return symbol.body !== undefined && machine.code.body(symbol).returns.some(({ lambda }) => !lambda);
}

function afterConstructors(member: CodeSymbol, [frame, ...bases]: readonly Frame[], initial: () => Value): Value {
  if (!frame) return initial();
  const variable: Variable = {
    key: member.id,
    label: member.name,
    initial: () => afterConstructors(member, bases, initial),
  };
  return valueAt(variable, { frame, point: frame.machine.code.body(frame.holder).end });
}

function withLaterWrites(
  symbol: CodeSymbol,
  initial: Value,
  writes: readonly Write[],
  frameFor: (holder: CodeSymbol) => Frame | undefined,
  home: Frame,
): Value {
  const anything = unknown(symbol.name, false, resolveType(symbol.type, home));
  const variable: Variable = { key: symbol.id, label: symbol.name, initial: () => initial };
  const later = writes.slice(0, MAX_WRITES).map((write) => {
    const frame = frameFor(write.holder);
    return frame ? afterWrite(variable, write, frame) : anything;
  });
  // A framework sets a member that carries an attribute, such as a component's input.
  if (writes.length > MAX_WRITES || symbol.attributes?.length) later.push(anything);
  // An empty start value only waits for the real one.
  const start =
    later.length > 0
      ? initial.filter((atom) => !isNull(atom) && !(atom.kind === "text" && atom.template.length === 0))
      : initial;
  const value = union([start, ...later]).map((atom) =>
    atom.kind === "unknown" ? { ...atom, label: symbol.name, type: atom.type ?? symbol.type } : atom,
  );
  return withPropertyWrites(symbol, value.some((atom) => !isNull(atom)) ? value : anything, frameFor, home);
}

/** `client.BaseAddress = ...` on a stored object. */
function withPropertyWrites(
  symbol: CodeSymbol,
  value: Value,
  frameFor: (holder: CodeSymbol) => Frame | undefined,
  home: Frame,
): Value {
  let result = value;
  for (const write of home.machine.code.propertyWrites(symbol)) {
    const frame = frameFor(write.holder);
    const { property } = write;
    if (!frame || property === undefined) continue;
    const assigned = once(() => evaluate(write.value, { frame, point: write }));
    // On the estate's own objects the write may never run, so the first value stays an alternative.
    result = result.map((atom) =>
      patched(atom, property, atom.kind === "object" ? () => union([atom.get(property), assigned()]) : assigned),
    );
  }
  return result;
}
