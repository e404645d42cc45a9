import {
  type FunctionSyntax,
  type MemberFact,
  type ParameterFact,
  unpackPosition,
} from "../../../../schemas/csharp-facts.ts";
import type { Parameter } from "../../../../schemas/expression.ts";
import { bind, bindType, type Context, declareLocal, type Local, nested, type Typed } from "./context.ts";
import { awaited, delegateOf } from "./hierarchy.ts";
import type { Type } from "./model.ts";
import { newMember } from "./new-member.ts";
import { genericScope } from "./resolve-type.ts";
import { firstKnown, FOREIGN, libraryType, NONE, UNKNOWN } from "./types.ts";

export function bindParameter(context: Context, fact: ParameterFact, local: Local): Parameter {
  return {
    name: fact.name,
    slot: local.expr.slot,
    type: local.expr.type,
    default: fact.default && bind(context, fact.default, local.type).expr,
    rest: fact.modifier === "params" || undefined,
  };
}

/** A lambda takes what it leaves unwritten from `expected`. Its own type is the `Func` that it turned out to be. */
export function bindFunction(outer: Context, syntax: FunctionSyntax, expected: Type): Typed {
  const { table } = outer;
  const delegate = delegateOf(expected);
  const context = nested(outer);
  context.scope = genericScope(syntax.typeParameters, outer.scope);
  for (const { constraints } of syntax.typeParameters ?? NONE) for (const it of constraints) bindType(context, it);
  const unwritten = delegate || expected.mayCarryEstate || expected.def ? UNKNOWN : FOREIGN;
  const types: Type[] = [];
  const parameters = (syntax.parameters ?? []).map((fact, index) => {
    const type = fact.type ? bindType(context, fact.type) : (delegate?.parameters[index] ?? unwritten);
    types.push(type);
    return bindParameter(context, fact, declareLocal(context, fact.name, type));
  });
  const declared = syntax.returns ? bindType(context, syntax.returns) : (delegate?.returns ?? UNKNOWN);
  const returns = { expected: syntax.isAsync ? awaited(declared) : declared, seen: [] as Type[] };
  context.returns = returns;
  const body = bind(context, syntax.body).expr;
  const result = returns.seen.length > 0 ? firstKnown(returns.seen) : libraryType(table, "void");
  const produced = syntax.returns ? declared : syntax.isAsync ? libraryType(table, "Task", [result]) : result;
  const { line, column } = unpackPosition(syntax.at);
  types.push(produced);
  return {
    expr: { kind: "function", line, column, parameters, body, end: unpackPosition(syntax.end) },
    type: libraryType(table, "Func", types),
  };
}

/** A local function can be called before its declaration, so a block declares them all first. */
export function declareFunction(context: Context, name: string, syntax: FunctionSyntax): Local {
  const { at, typeParameters, parameters, returns: type } = syntax;
  const fact: MemberFact = {
    kind: "method",
    name,
    at,
    startLine: 0,
    endLine: 0,
    hash: "",
    visibility: "public",
    modifiers: [],
    typeParameters,
    parameters,
    type,
  };
  const scope = genericScope(typeParameters, context.scope);
  const owner = context.self ?? libraryType(context.table, "object").def;
  const own = scope === context.scope ? NONE : scope.typeParameters;
  const member = owner && newMember(undefined, fact, owner, scope, own, true);
  return declareLocal(context, name, UNKNOWN, member);
}
