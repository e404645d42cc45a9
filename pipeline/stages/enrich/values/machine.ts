import type { CallExpr, Expr, NewExpr, TypeRef } from "../../../../schemas/expression.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { memoize } from "../../../graph/multimap.ts";
import { concat, isNull, onlyWhen, stringsOf, union } from "./alternatives.ts";
import { builtinCall, builtinCreation, builtinResult, settingValue } from "./builtins.ts";
import { resolveType, rootFrame } from "./frames.ts";
import { createdInstance, sharedInstances } from "./instances.ts";
import { invoke } from "./invoke.ts";
import { arrayOf, objectOf } from "./literals.ts";
import { evaluateLocal } from "./locals.ts";
import { evaluateName, propertyOf } from "./members.ts";
import { evaluateChoice, evaluateOperator, fromTruth, not, truthOf } from "./truth.ts";
import {
  type Atom,
  type Call,
  type Env,
  evaluate,
  type LibraryValue,
  type Machine,
  text,
  unknown,
  type Value,
} from "./value.ts";
import { viewCall } from "./view-call.ts";

// One question may take this many steps, this deep; what lies beyond is unknown.
const MAX_STEPS = 5000;
const MAX_GLANCE = 80;
const MAX_NESTING = 120;

/** The evaluator: it works out, on demand and without running anything, what an expression can be. */
export function createMachine(code: CodeIndex): Machine {
  let nesting = 0;
  let steps = 0;
  let limit = MAX_STEPS;
  const machine: Machine = {
    code,
    restingFrame: memoize((holder) => rootFrame(machine, holder, false)),
    instanceOf: sharedInstances(),
    isExhausted: () => steps > limit,
    glance(expr, env) {
      const outer = limit;
      limit = Math.min(limit, (nesting === 0 ? 0 : steps) + MAX_GLANCE);
      try {
        return machine.evaluate(expr, env);
      } finally {
        limit = outer;
      }
    },
    evaluate(expr, env) {
      if (nesting === 0) steps = 0;
      if (expr.kind !== "literal" && (++steps > limit || nesting > MAX_NESTING)) return unknown("");
      nesting += 1;
      try {
        return evaluateExpr(expr, env);
      } catch (error) {
        // The limits above should come first. If the stack still runs out, one unknown costs less than the build.
        if (nesting === 1 && error instanceof RangeError) return unknown("");
        throw error;
      } finally {
        nesting -= 1;
      }
    },
  };
  return machine;
}

function evaluateExpr(expr: Expr, env: Env): Value {
  switch (expr.kind) {
    case "literal":
      return typeof expr.value === "string" ? text(expr.value) : [{ kind: "constant", value: expr.value }];
    case "concat":
      return evaluateSum(expr.parts, env);
    case "local":
      return evaluateLocal(expr, env);
    case "name":
      return evaluateName(expr, env);
    case "this":
    case "base":
      return env.frame.self().length > 0 ? env.frame.self() : unknown("this");
    case "call":
      return evaluateCall(expr, env);
    case "new":
      return evaluateCreation(expr, env);
    case "function":
      return [{ kind: "lambda", expr, env }];
    case "element":
      return [{ kind: "element", call: viewCall(expr, env) }];
    case "type": {
      const type = resolveType(expr.type, env.frame);
      return type?.name && !type.parameter ? [{ kind: "type", type }] : unknown(expr.type.name, type?.parameter);
    }
    case "object":
      return [objectOf(expr, env)];
    case "array":
      return [arrayOf(expr, env)];
    case "index":
      if (env.frame.row?.cursors.has(expr)) return env.frame.row.value;
      return union(evaluate(expr.on, env).map((atom) => element(atom, expr.key, env)));
    case "operator":
      return evaluateOperator(expr, env);
    case "if":
      return evaluateChoice(expr, env);
    case "assign":
      return evaluate(expr.value, env);
    case "block":
      return evaluate(expr.items.at(-1), env);
    case "throw":
      return [];
    default:
      return unknown("");
  }
}

function evaluateSum(parts: readonly Expr[], env: Env): Value {
  const values = parts.map((part) => evaluate(part, env));
  const isArithmetic = values.length > 1 && values.every((value) => value.every((atom) => atom.kind === "constant"));
  return isArithmetic ? unknown("") : concat(values);
}

function evaluateCall(expr: CallExpr, env: Env): Value {
  const call = viewCall(expr, env);
  // Projects write their own under the same name, with tests that the expression form does not keep.
  if (/^isNullOr(Empty|WhiteSpace)$/i.test(call.name)) {
    return fromTruth(not(truthOf(call.argCount > 0 ? call.arg(0) : call.receiver())));
  }
  const builtin = call.target ? undefined : builtinCall(call);
  if (builtin?.length) return builtin;
  const type = resolveType(expr.type, env.frame);
  const results = call.callee().map((callee): Value => {
    if (isNull(callee)) return [];
    if (callee.kind === "unknown") return unknown(call.name, callee.open, type);
    if (callee.kind !== "library") return onlyWhen(invoke(callee, call), callee.when);
    const known = builtinResult(callee, call);
    if (known?.length) return known;
    return [
      callee.call ? { kind: "library", name: "", on: () => [callee], call, type } : calledLibrary(callee, call, type),
    ];
  });
  const value = union(results);
  return value.length > 0 ? value : unknown(call.name, false, type);
}

function calledLibrary(
  { name, library, onType, on, when, patches }: Atom & LibraryValue,
  call: Call,
  type?: TypeRef,
): Atom {
  return { kind: "library", name, library, type, onType, on, call, when, patches };
}

function evaluateCreation(expr: NewExpr, env: Env): Value {
  const call = viewCall(expr, env);
  if (call.target) return [createdInstance(call.target, call)];
  if (expr.init?.kind === "array") return call.init();
  const type = resolveType(expr.type, env.frame);
  return builtinCreation(call) ?? [{ kind: "library", name: call.name, library: call.library, type, call }];
}

function element(container: Atom, keyExpr: Expr | undefined, env: Env): Value {
  const key = evaluate(keyExpr, env);
  const names = stringsOf(key);
  const isKnown = key.length > 0 && names.length === key.length;
  if (container.kind === "array") {
    const [index] = key;
    const isIndex = key.length === 1 && index?.kind === "constant" && typeof index.value === "number";
    return onlyWhen(
      isIndex ? (container.items()[Number(index.value)] ?? []) : union(container.items()),
      container.when,
    );
  }
  if (isKnown && isSettings(container)) return union(names.map((name) => settingValue(name, env)));
  if (isKnown && container.kind === "library" && !container.call) {
    return names.map((name) => ({ kind: "library", name, on: () => [container] }));
  }
  if (isKnown && container.kind !== "library")
    return union(names.map((name) => propertyOf(container, name, env.frame)));
  const open = [container, ...key].some((atom) => atom.kind === "unknown" && atom.open);
  if (container.kind !== "object" || open) return unknown(names[0] ?? "", open);
  return union(container.names().map(container.get));
}

function isSettings(atom: Atom): boolean {
  if (atom.kind !== "unknown" && atom.kind !== "library") return false;
  const name = atom.kind === "library" ? atom.name : "";
  return (
    /^I?Configuration(Root|Manager)?$/.test(atom.type?.name ?? "") || /^(env|Configuration|AppSettings)$/.test(name)
  );
}
