import type { Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Argument } from "./context.ts";
import { convert, Fit, worst } from "./convert.ts";
import { delegateOf, elementOf, isTask, signatureOf } from "./hierarchy.ts";
import type { Delegate, Found, SymbolTable, Type } from "./model.ts";
import { substitute, substitutionOf } from "./substitute.ts";
import { isInterface, isUnknown, UNKNOWN } from "./types.ts";

const NUMERIC = /^(s?byte|u?short|u?int|u?long)$/;

export function fitArgument({ syntax, bound, group, takes }: Argument, to: Type, table: SymbolTable): Fit {
  if (syntax?.kind === "declare") return Fit.same;
  if (bound) {
    const isWhole = bound.expr.kind === "literal" && bound.type.name === "int";
    if (isWhole && to.name !== "int" && NUMERIC.test(to.name)) return Fit.implicit;
    if (isWhole && bound.expr.value === 0 && to.def?.kind === "enum") return Fit.userDefined;
    return convert(bound.type, to, table);
  }
  const delegate = delegateOf(to);
  if (group || syntax?.kind === "function") {
    if (!delegate) return to.def && !/^(object|Delegate)$/.test(to.name) ? Fit.no : Fit.maybe;
    const count = delegate.parameters.length;
    if (group) return group.found.some((it) => methodFits(it, delegate, table)) ? Fit.same : Fit.unlikely;
    if (syntax?.kind !== "function" || (syntax.parameters && syntax.parameters.length !== count)) return Fit.no;
    const shape = lambdaFit(syntax.body, syntax.isAsync === true, delegate.returns);
    return (
      takes?.reduce(
        (fit, it, index) => worst(fit, identityFit(it, delegate.parameters[index] ?? UNKNOWN, table)),
        shape,
      ) ?? shape
    );
  }
  if (syntax?.kind === "collection")
    return to.def && isUnknown(elementOf(to, table)) && to.args.length === 0
      ? Fit.no
      : to.name === "string"
        ? Fit.no
        : Fit.implicit;
  return syntax?.kind === "new" && isInterface(to) ? Fit.no : Fit.implicit;
}

/** The type that a lambda writes must be the very type of the delegate's parameter. */
function identityFit(written: Type, wanted: Type, table: SymbolTable): Fit {
  const isSame =
    [written, wanted].some((it) => isUnknown(it) || it.args.some(isUnknown)) ||
    convert(wanted, written, table) === Fit.same;
  return isSame ? Fit.same : Fit.unlikely;
}

function methodFits({ member, owner }: Found, delegate: Delegate, table: SymbolTable): boolean {
  const { parameters, type } = signatureOf(member);
  if (parameters.length !== delegate.parameters.length || (type.name === "void") !== (delegate.returns.name === "void"))
    return false;
  if (member.typeParameters.length > 0) return true;
  const seen = (it: Type): Type => substitute(it, substitutionOf(owner));
  const fits = parameters.map((it, index) => convert(delegate.parameters[index] ?? UNKNOWN, seen(it.type), table));
  return ![...fits, convert(seen(type), delegate.returns, table)].includes(Fit.no);
}

/** Judged by its shape alone, because binding its body would record uses. */
function lambdaFit(body: Syntax, isAsync: boolean, returns: Type): Fit {
  const isVoid = returns.name === "void";
  if (isAsync)
    return isTask(returns)
      ? returnsValue(body) === returns.args.length > 0
        ? Fit.same
        : Fit.implicit
      : Fit.userDefined;
  if (body.kind !== "return") return returnsValue(body) === isVoid ? Fit.unlikely : Fit.same;
  // Nothing can be inferred from a lambda that only throws.
  if (body.value?.kind === "throw")
    return [returns, ...returns.args].some(isUnknown) ? Fit.unlikely : isVoid ? Fit.implicit : Fit.same;
  const callee = body.value?.kind === "call" ? body.value.callee : undefined;
  const looksAsync = callee?.kind === "name" && /Async$|^(FromResult|Delay)$/.test(callee.name);
  if (isTask(returns)) return looksAsync ? Fit.same : Fit.userDefined;
  return isVoid || looksAsync ? Fit.implicit : Fit.same;
}

function returnsValue(syntax: Syntax | undefined): boolean {
  switch (syntax?.kind) {
    case "return":
      return syntax.value !== undefined;
    case "block":
    case "sequence":
      return syntax.items.some(returnsValue);
    case "if":
      return returnsValue(syntax.whenTrue) || returnsValue(syntax.whenFalse);
    case "switch":
      return syntax.arms.some((arm) => returnsValue(arm.body));
    case "foreach":
      return returnsValue(syntax.body);
    default:
      return false;
  }
}
