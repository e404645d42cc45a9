import type { Argument, Match } from "./choose-overload.ts";
import { bind, type Context, unrecorded } from "./context.ts";
import { convert, Fit, infer } from "./convert.ts";
import { delegateOf, elementOf } from "./hierarchy.ts";
import type { Type } from "./model.ts";
import { isUnknown, substitute, UNKNOWN } from "./types.ts";

/** Tells overloads apart by what lambdas return and collections hold. Nothing of these trial bindings is kept. */
export function narrowByTrial(
  context: Context,
  matches: readonly Match[],
  args: readonly Argument[],
): readonly Match[] {
  // Trials inside trials would multiply.
  if (
    matches.length < 2 ||
    context.isTrial ||
    !args.some((it) => it.syntax?.kind === "function" || it.syntax?.kind === "collection")
  )
    return matches;
  const costs = matches.map((match) => costOf(context, match, args));
  const least = Math.min(...costs);
  return matches.filter((_, index) => costs[index] === least);
}

function costOf(context: Context, match: Match, args: readonly Argument[]): number {
  const { table } = context;
  const scratch = { ...unrecorded(context).output, primaryParameters: new Map() };
  const trial: Context = { ...context, output: scratch, isTrial: true };
  const inferred = new Map(match.inferred);
  let cost = 0;
  args.forEach(({ syntax }, index) => {
    const declared = match.declared[index] ?? UNKNOWN;
    const isLambda = syntax?.kind === "function";
    const resultOf = (type: Type): Type => (isLambda ? (delegateOf(type)?.returns ?? UNKNOWN) : elementOf(type, table));
    const wanted = resultOf(declared);
    if (!syntax || isUnknown(wanted)) return;
    const given = resultOf(bind(trial, syntax, isLambda ? substitute(declared, inferred) : UNKNOWN).type);
    if (isUnknown(given)) return;
    infer(wanted, given, inferred, match.open, table);
    const fit = convert(given, substitute(wanted, inferred), table);
    // `Result<T>` is more specific than `T`.
    cost += fit === Fit.no ? 100 : fit * 2 + Number(wanted.parameter !== undefined);
  });
  return cost;
}
