import type { FunctionExpr, Parameter, TypeRef } from "../../../../schemas/expression.ts";
import { startOf } from "../code/body.ts";
import { type CodeSymbol, declaringType } from "../code/code-symbol.ts";
import { hasParameter, ownType, substitute } from "../code/hierarchy.ts";
import { isNull, union } from "./alternatives.ts";
import {
  type Call,
  type Env,
  evaluate,
  type Frame,
  type Machine,
  once,
  remember,
  unknown,
  type Value,
} from "./value.ts";

/** Stands for a type argument that no caller will supply. */
const UNKNOWN_TYPE: TypeRef = { name: "" };

/** The frame of a function whose caller is not known: `open` while callers are still to be tried. */
export function rootFrame(machine: Machine, holder: CodeSymbol, open: boolean, selfType?: CodeSymbol): Frame {
  const symbol = selfType ?? declaringType(holder);
  const self: Value = symbol ? [machine.instanceOf(symbol, open ? ownType(symbol).args : [], open)] : [];
  const { owner } = holder;
  const outer = once(() => owner && (open ? rootFrame(machine, owner, true, selfType) : machine.restingFrame(owner)));
  return {
    machine,
    holder,
    lambda: undefined,
    call: undefined,
    open,
    self: () => self,
    outer,
    depth: 0,
    row: undefined,
    memo: new Map(),
  };
}

export function callFrame(holder: CodeSymbol, call: Call, self: () => Value, closure: () => Frame | undefined): Frame {
  const { machine, depth } = call.env.frame;
  const { owner } = holder;
  const outer = once(() => owner && (frameOf(owner, closure()) ?? machine.restingFrame(owner)));
  return {
    machine,
    holder,
    lambda: undefined,
    call,
    open: false,
    self: once(self),
    outer,
    depth: depth + 1,
    row: undefined,
    memo: new Map(),
  };
}

export function lambdaFrame(lambda: FunctionExpr, closure: Frame, call: Call | undefined): Frame {
  const depth = (call?.env.frame ?? closure).depth + 1;
  const { machine, holder, self, row } = closure;
  return { machine, holder, lambda, call, open: false, self, outer: () => closure, depth, row, memo: new Map() };
}

/** The innermost frame of `holder` among a frame and those that enclose it. */
export function frameOf(holder: CodeSymbol, from: Frame | undefined): Frame | undefined {
  let frame = from;
  while (frame && frame.holder !== holder) frame = frame.outer();
  return frame;
}

export function startEnv(frame: Frame): Env {
  return { frame, point: startOf(frame.holder) };
}

export function parameterValue(frame: Frame, parameter: Parameter, index: number): Value {
  const { call } = frame;
  const typed = (open: boolean): Value => unknown(parameter.name, open, resolveType(parameter.type, frame));
  if (!call) return typed(frame.open);
  // A function that is passed on as a value gets arguments that we cannot see.
  if (call.expr.kind === "name") return typed(false);
  return remember(frame, parameter, parameter.name, () => {
    if (parameter.rest) return restArguments(call, index);
    const given = call.arg(index, parameter.name);
    if (!parameter.default) return given.length > 0 ? given : [{ kind: "constant", value: null }];
    const takesDefault = given.length === 0 || (!frame.holder.file.isDotnet && given.some(isNull));
    return takesDefault
      ? union([given.filter((atom) => !isNull(atom)), evaluate(parameter.default, startEnv(frame))])
      : given;
  });
}

function restArguments(call: Call, start: number): Value {
  const items = Array.from({ length: Math.max(0, call.argCount - start) }, (_, index) => call.arg(start + index));
  const [first] = items;
  return items.length === 1 && first?.[0]?.kind === "array" ? first : [{ kind: "array", items: () => items }];
}

/** Puts in what type parameters stand for here. One that remains is open: a caller could still supply it. */
export function resolveType(type: TypeRef | undefined, frame: Frame): TypeRef | undefined {
  return type && hasParameter(type) ? substitute(type, (name) => typeArgument(name, frame) ?? UNKNOWN_TYPE) : type;
}

function typeArgument(name: string, frame: Frame): TypeRef | undefined {
  if (frame.lambda) return typeArgument(name, frame.outer() ?? frame);
  const index = frame.holder.typeParameters?.indexOf(name) ?? -1;
  const type = declaringType(frame.holder);
  if (index >= 0) return frame.open ? { name, parameter: true } : frame.call?.typeArgs[index];
  const position = type?.typeParameters?.indexOf(name) ?? -1;
  if (!type || position < 0) {
    const outer = frame.outer();
    return outer && typeArgument(name, outer);
  }
  const self = frame.self().find((atom) => atom.kind === "instance");
  const view = self && frame.machine.code.hierarchy.supertypes(self.symbol).find((it) => it.symbol === type.id);
  const argument = view?.args?.[position];
  if (!self || !argument) return undefined;
  return substitute(argument, (own) => self.typeArgs?.[self.symbol.typeParameters?.indexOf(own) ?? -1] ?? UNKNOWN_TYPE);
}
