import type { Match } from "./choose-overload.ts";
import { type Argument, bind, type Context, derive, unrecorded } from "./context.ts";
import { convert, Fit, infer, worst } from "./convert.ts";
import { awaited, delegateOf, elementOf, isTask } from "./hierarchy.ts";
import type { Type } from "./model.ts";
import { substitute } from "./substitute.ts";
import { isUnknown, NULL, UNKNOWN } from "./types.ts";

/** Fits lambdas by what they return, and collections by what they hold. Nothing of these trial bindings is kept. */
export function refineByTrial(context: Context, args: readonly Argument[]): ((match: Match) => Match) | undefined {
  // Trials inside trials would multiply.
  if (context.isTrial || !args.some((it) => it.syntax?.kind === "function" || it.syntax?.kind === "collection"))
    return undefined;
  return (match) => {
    const { table } = context;
    const { found, open, isExpanded, usesDefaults } = match;
    const trial = derive(context);
    trial.output = unrecorded(context.output, new Map());
    trial.isTrial = true;
    const inferred = { parameters: match.inferred.parameters, args: match.inferred.args.slice() };

    function fitResult(given: Type, wanted: Type): Fit | undefined {
      if (isUnknown(given) || isUnknown(wanted) || given === NULL) return undefined;
      // A lambda may drop its value, but a delegate that takes the value is the better one.
      if (wanted.name === "void") return given.name === "void" ? Fit.same : Fit.maybe;
      if (given.name === "void") return Fit.unlikely;
      infer(wanted, given, inferred, open, table);
      const fit = convert(given, substitute(wanted, inferred), table);
      return fit === Fit.no ? Fit.unlikely : fit;
    }

    const fits = match.fits.map((fit, index) => {
      const syntax = args[index]?.syntax;
      const declared = match.declared[index] ?? UNKNOWN;
      if (syntax?.kind === "collection")
        return fitResult(elementOf(bind(trial, syntax).type, table), elementOf(declared, table)) ?? fit;
      const wanted = delegateOf(declared)?.returns;
      if (syntax?.kind !== "function" || !wanted || fit >= Fit.unlikely) return fit;
      const expected = substitute(declared, inferred);
      if (!args[index]?.takes && delegateOf(expected)?.parameters.includes(UNKNOWN)) return worst(fit, Fit.maybe);
      const given = delegateOf(bind(trial, syntax, expected).type)?.returns ?? UNKNOWN;
      if (!syntax.isAsync) return fitResult(given, wanted) ?? fit;
      return (isTask(wanted) ? fitResult(awaited(given), awaited(wanted)) : undefined) ?? fit;
    });
    return { found, declared: match.declared, inferred, open, fits, isExpanded, usesDefaults };
  };
}
