import { type Site, siteAt } from "../code/body.ts";
import { scopesOf } from "../values/truth.ts";
import type { Call, Machine } from "../values/value.ts";
import type { Activation, CallGraph } from "./call-graph.ts";
import { type Chain, enterChain, type Step } from "./enter-chain.ts";

const MAX_WRAPPERS = 12;
// Wrappers that each call the next many times multiply the chains. Callers that are met for the first time do not count.
const MAX_REPEATS = 20_000;

/** One search upwards from a call. It says that a chain has no callers once it has gone over the same ones too often. */
export function searchCallers(graph: CallGraph): (chain: Chain) => Step[] {
  const asked = new Set<Activation>();
  let repeats = 0;
  return (chain) => {
    const { activation } = chain[0];
    const isRepeat = asked.has(activation);
    if (isRepeat && repeats >= MAX_REPEATS) return [];
    const callers = callersOf(chain, graph);
    asked.add(activation);
    if (isRepeat) repeats += callers.length;
    return callers;
  };
}

/** The steps that can come before a chain, without going round in a circle or from the product into its tests. */
function callersOf(chain: Chain, graph: CallGraph): Step[] {
  const [top] = chain;
  if (chain.length > MAX_WRAPPERS) return [];
  const links = top.activation.callers
    .filter(({ site }) => site.holder.file.isTest === top.site.holder.file.isTest && !site.isOffered)
    .filter(({ site }) => !chain.some((step) => step.activation.symbol === site.holder));
  // Inside a lambda that its function hands out, the lambda's own callers come in the place of the call that made it.
  const around = scopesOf(top.site.scope).flatMap((scope) => (scope.kind === "lambda" ? [scope.lambda] : []));
  const ofLambda = links.filter(({ callee }) => callee.lambda && around.includes(callee.lambda));
  const others = links.filter(
    ({ site, callee }) => !callee.lambda && !ofLambda.some((it) => it.callee.madeAt === site.expr),
  );
  return [...ofLambda, ...others].flatMap(({ site, from, callee }) =>
    (from ? [from] : graph.activationsOf(site.holder)).map((activation) => ({
      activation,
      site,
      enters: callee.lambda,
    })),
  );
}

export function siteOf({ expr, env }: Call): Site {
  return siteAt(env.frame.machine.code.symbols, env.point, expr);
}

/** A call as it is under each chain of callers, going up for as long as `needsCaller` holds and there are any. */
export function contextsOf(
  call: Call,
  needsCaller: (call: Call) => boolean,
  graph: CallGraph,
  machine: Machine,
): Call[] {
  const above = searchCallers(graph);
  function visit(chain: Chain): Call[] {
    const seen = enterChain(chain, machine);
    if (!seen) return [];
    const callers = needsCaller(seen) ? above(chain) : [];
    return callers.length > 0 ? callers.flatMap((caller) => visit([caller, ...chain])) : [seen];
  }
  return visit([{ activation: graph.activate(call.holder), site: siteOf(call) }]);
}
