import type { Affected, Dependents, Impact } from "../../../schemas/answers/diff.ts";
import { Confidence } from "../../../schemas/vocabulary.ts";
import { compareText } from "../../text/compare-text.ts";
import type { Hit } from "./find-affected.ts";
import type { Side } from "./load-side.ts";

/** A screen, route or test that a change reaches, placed in the head if it is still there. */
export interface Target extends Hit {
  readonly side: Side;
  readonly list: keyof Impact;
}

/** Each target once, by its strongest hit, with `limit` nodes in each list. */
export function gatherImpact(targets: readonly Target[], limit: number): Impact {
  const dependents = (list: keyof Impact): Dependents => {
    const all = strongest(targets.filter((it) => it.list === list));
    const nodes = all
      .slice(0, limit)
      .map(({ side, symbol, how, confidence }): Affected => ({ ...side.symbols.node(symbol), how, confidence }));
    return { total: all.length, runs: all.filter(({ how }) => how === "runs").length, nodes };
  };
  return {
    screens: dependents("screens"),
    routes: dependents("routes"),
    entryPoints: dependents("entryPoints"),
    tests: dependents("tests"),
  };
}

/** In order, and without repeats. */
export function strongest(targets: readonly Target[]): Target[] {
  const best = new Map<string, Target>();
  for (const target of targets) {
    const known = best.get(idOf(target));
    if (!known || byStrength(target, known) < 0) best.set(idOf(target), target);
  }
  return [...best.values()].toSorted((a, b) => byStrength(a, b) || compareText(idOf(a), idOf(b)));
}

function idOf({ side, symbol }: Target): string {
  return side.symbols.id[symbol] ?? "";
}

function byStrength(a: Hit, b: Hit): number {
  return (
    Number(a.how === "uses") - Number(b.how === "uses") ||
    Confidence.options.indexOf(a.confidence) - Confidence.options.indexOf(b.confidence) ||
    a.hop - b.hop
  );
}
