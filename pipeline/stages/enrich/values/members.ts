import type { NameExpr, TypeRef } from "../../../../schemas/expression.ts";
import { type CodeSymbol, isAmbient, isCallable, isClass } from "../code/code-symbol.ts";
import { isNull, onlyWhen, union } from "./alternatives.ts";
import { libraryMember } from "./builtins.ts";
import { resolveType } from "./frames.ts";
import { instanceValue, staticValue } from "./stored-value.ts";
import { type Atom, type Env, evaluate, type Frame, type Instance, once, unknown, type Value } from "./value.ts";

const MAX_IMPLEMENTATIONS = 3;
const STORED = new Set(["variable", "field", "property", "enum_member"]);

export function evaluateName(name: NameExpr, env: Env): Value {
  const { frame } = env;
  const target = frame.machine.code.symbols.get(name.target);
  const receiver = once(() => evaluate(name.on, env));
  if (!target) return unboundName(name, receiver, env);
  if (isAmbient(target)) return unboundName({ ...name, library: "global" }, receiver, env);
  const owner = target.owner;
  const isInstanceMember =
    owner && (isClass(owner) || owner.kind === "interface" || owner.kind === "type_alias") && !target.isStatic;
  if (!name.on || (!isInstanceMember && !hasClosure(target))) return symbolValue(target, frame, name.on && receiver);
  const isFixed = name.on.kind === "base";
  return union(receiver().map((atom) => onlyWhen(boundMember(atom, target, name, frame, isFixed), atom.when)));
}

function hasClosure({ owner }: CodeSymbol): boolean {
  return owner !== undefined && (isCallable(owner) || hasClosure(owner));
}

export function symbolValue(symbol: CodeSymbol, frame: Frame, self?: () => Value): Value {
  if (STORED.has(symbol.kind)) return staticValue(symbol, frame.machine);
  return [{ kind: "symbol", symbol, closure: frame, self: self ?? frame.self }];
}

function unboundName(name: NameExpr, receiver: () => Value, env: Env): Value {
  const type = resolveType(name.type, env.frame);
  const onType = resolveType(name.onType, env.frame);
  const external: Atom = {
    kind: "library",
    name: name.name,
    library: name.library,
    type,
    onType,
    on: name.on && receiver,
  };
  if (!name.on) return libraryMember(external, undefined, env) ?? [external];
  const found = receiver().map((atom) => {
    const patch = atom.patches?.get(name.name);
    if (patch) return patch();
    const known = libraryMember(external, atom, env);
    if (known) return known;
    const isExternal =
      atom.kind === "library" || (atom.kind === "unknown" && !atom.open && atom.type && !atom.type.symbol);
    const value = isExternal ? [] : propertyOf(atom, name.name, env.frame);
    // Missing from a plain object means undefined; missing from a class, that a library's base class has it.
    if (value.length === 0 && atom.kind === "object") return [{ kind: "constant", value: null }] as const;
    return value.length > 0 || isNull(atom) ? onlyWhen(value, atom.when) : [{ ...external, on: () => [atom] }];
  });
  const value = union(found);
  return value.length > 0 ? value : [{ kind: "constant", value: null }];
}

function boundMember(atom: Atom, member: CodeSymbol, name: NameExpr, frame: Frame, isFixed: boolean): Value {
  const patch = atom.patches?.get(member.name);
  if (patch) return patch();
  if (isNull(atom)) return [atom];
  if (atom.kind === "instance") return instanceMember(atom, member, frame, isFixed);
  if (atom.kind === "object" || atom.kind === "symbol") {
    const value = propertyOf(atom, member.name, frame);
    return value.length > 0 ? value : [{ kind: "constant", value: null }];
  }
  const open = atom.kind === "unknown" && atom.open;
  const anything = unknown(member.name, open, resolveType(name.type, frame));
  if (member.owner && !isClass(member.owner) && isCallable(member) && member.body) return symbolValue(member, frame);
  const instances = possibleInstances(resolveType(name.onType, frame), member, frame, open);
  const values = instances.map((instance) => {
    const value = instanceMember(instance, member, frame, false);
    // Plain data on an object that we did not see made could be anything, whatever its default.
    return isPlainData(instance, member, frame)
      ? value.filter((it) => it.kind === "library" || it.kind === "instance")
      : value;
  });
  const value = union(values);
  return value.length > 0 ? value : anything;
}

function isPlainData(instance: Instance, member: CodeSymbol, frame: Frame): boolean {
  const own = frame.machine.code.hierarchy.implementation(instance.symbol, member);
  return own === member && !own.body;
}

function possibleInstances(type: TypeRef | undefined, member: CodeSymbol, frame: Frame, open: boolean): Instance[] {
  const { symbols, hierarchy } = frame.machine.code;
  const declared = symbols.get(type?.symbol) ?? member.owner;
  const classes = declared
    ? hierarchy.subtypes(declared).filter((it) => isClass(it) && !it.isAbstract && !it.file.isTest)
    : [];
  if (classes.length > MAX_IMPLEMENTATIONS) return [];
  return classes.map((symbol) => frame.machine.instanceOf(symbol, type?.args, open));
}

function instanceMember(instance: Instance, member: CodeSymbol, frame: Frame, isFixed: boolean): Value {
  const own = isFixed ? member : frame.machine.code.hierarchy.implementation(instance.symbol, member);
  if (STORED.has(own.kind)) return instanceValue(instance, own, frame.machine);
  return [{ kind: "symbol", symbol: own, self: () => [instance] }];
}

/** A property by its name alone. Empty where the value is known not to have it. */
export function propertyOf(atom: Atom, name: string, frame: Frame): Value {
  const patch = atom.patches?.get(name);
  if (patch) return patch();
  const { symbols, hierarchy } = frame.machine.code;
  switch (atom.kind) {
    case "object":
      return atom.get(name).map((it) => (it.kind === "symbol" ? { ...it, self: () => [atom] } : it));
    case "unknown":
      return unknown(name, atom.open);
    case "instance": {
      const member = hierarchy.membersOf(atom.symbol).find((it) => it.name === name);
      return member ? instanceMember(atom, member, frame, true) : initialised(atom.creation?.init(), name);
    }
    case "symbol": {
      const { exports, members } = atom.symbol;
      const exported = exports && Object.hasOwn(exports, name) ? symbols.get(exports[name]) : undefined;
      const member = exported ?? members.find((it) => it.name === name && !isCallable(atom.symbol));
      return member ? symbolValue(member, frame) : [];
    }
    case "library":
      return initialised(atom.call?.init(), name);
    default:
      return [];
  }
}

function initialised(init: Value | undefined, name: string): Value {
  return init?.flatMap((atom) => (atom.kind === "object" ? atom.get(name) : [])) ?? [];
}
