import { type Confidence, weakest } from "../../../../schemas/vocabulary.ts";
import type { Site } from "../code/body.ts";
import { declaringType } from "../code/code-symbol.ts";
import type { Outcome } from "../joins/outcome.ts";
import type { Machine } from "../values/value.ts";
import type { CallGraph } from "./call-graph.ts";
import { searchCallers } from "./callers.ts";
import type { Chain, Step } from "./enter-chain.ts";

/** What a sink does, at the call that fixes its target. */
export interface Emission extends Step {
  /** The wrappers between that call and the sink, outermost first. */
  readonly via: readonly Step[];
  readonly outcome: Outcome;
}

/**
 * A function whose sink still depends on its parameters, its object or a type argument is a wrapper. Its summary is
 * the sink itself, read again under each caller until the target is fixed.
 */
export function followSink(
  sink: Site,
  read: (chain: Chain) => Outcome | undefined,
  graph: CallGraph,
  machine: Machine,
): Emission[] {
  const callersOf = searchCallers(graph);

  function visit(top: Step, via: readonly Step[]): Emission[] {
    const chain: Chain = [top, ...via];
    const outcome = read(chain);
    if (!outcome) return [];
    const here: Emission = { activation: top.activation, site: top.site, enters: top.enters, via, outcome };
    const callers = outcome.open ? callersOf(chain) : [];
    if (callers.length === 0) return isTemplateOnly(here) ? [] : [here];
    const above = callers.flatMap((caller) => visit(caller, chain));
    const [first] = above;
    if (!first) return outcome.edges.some(({ confidence }) => confidence !== "possible") ? [here] : [];
    const answer = signatureOf(first.outcome);
    if (above.some((emission) => signatureOf(emission.outcome) !== answer)) return above;
    // Callers that add nothing, or only the base URL, have not fixed the target.
    const wasKnown = answer === signatureOf(outcome) && weakestOf(outcome) === weakestOf(first.outcome);
    return outcome.lacksOnlyBase || wasKnown ? [{ ...here, outcome: first.outcome }] : above;
  }

  /** A base class's own code, where only its subclasses say what it does. */
  function isTemplateOnly({ activation: { symbol, self }, outcome }: Emission): boolean {
    const isFixed = outcome.gaps.length === 0 && outcome.edges.every(({ confidence }) => confidence !== "possible");
    if (self || isFixed) return false;
    const type = declaringType(symbol);
    if (!type || machine.code.hierarchy.subtypes(type).length < 2 || !machine.code.body(symbol).dependsOnSelf)
      return false;
    return outcome.open || (type.isAbstract === true && graph.activationsOf(symbol).length > 1);
  }

  graph.activate(sink.holder);
  return graph
    .activationsOf(sink.holder)
    .flatMap((activation) => visit({ activation, site: sink, enters: undefined }, []));
}

function weakestOf({ edges }: Outcome): Confidence {
  return edges.map(({ confidence }) => confidence).reduce(weakest, "exact");
}

function signatureOf({ edges, gaps }: Outcome): string {
  const parts = [...edges.map(({ target, relation }) => `${relation} ${target}`), ...gaps.map(({ name }) => name)];
  return [...new Set(parts)].toSorted().join("\n");
}
