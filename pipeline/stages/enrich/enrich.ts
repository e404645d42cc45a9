import type { BoundEstate } from "../../../schemas/bound.ts";
import type { Config } from "../../../schemas/config.ts";
import type { Estate } from "../../../schemas/estate.ts";
import type { Graph } from "../../../schemas/tables.ts";
import { buildCallGraph, type CallGraph } from "./calls/call-graph.ts";
import { createDispatch } from "./calls/dispatch.ts";
import { createSiteTargets } from "./calls/site-targets.ts";
import { indexCode } from "./code/code-index.ts";
import { draftGraph } from "./freeze/draft-graph.ts";
import { entryPoints, runnablesOf } from "./freeze/entry-points.ts";
import { freeze } from "./freeze/freeze.ts";
import { type NamedSink, runSinks } from "./joins/run-sinks.ts";
import type { Fact, Plugin, Sink } from "./plugin.ts";
import { pluginView } from "./plugin-view.ts";
import { PLUGINS } from "./plugins.ts";
import { createMachine } from "./values/machine.ts";

/** Adds what no compiler sees: dispatch, routes, screens, requests and data access. Each failure is one plugin's. */
export function enrich(estate: Estate, bound: BoundEstate, config: Config): { graph: Graph; failures: string[] } {
  const code = indexCode(estate, bound);
  const machine = createMachine(code);
  const view = pluginView(machine);
  const failures = new Map<string, string>();

  function attempt<Item>(plugin: Plugin, work: () => Iterable<Item> | undefined): Item[] {
    try {
      return [...(work() ?? [])];
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      failures.set(plugin.name, `The ${plugin.name} plugin failed, so some of its edges are missing: ${cause}`);
      return [];
    }
  }

  function guarded(plugin: Plugin, sink: Sink): NamedSink {
    return { names: sink.names, rule: plugin.name, read: (call) => attempt(plugin, () => sink.read(call)) };
  }

  const registrations = PLUGINS.flatMap((plugin) => attempt(plugin, () => plugin.registrations?.(view)));
  const calls = buildCallGraph(code, createSiteTargets(machine, createDispatch(code, registrations)));
  const facts = PLUGINS.flatMap((plugin) =>
    attempt(plugin, () => plugin.declare?.(view)).map((fact) => ({ ...fact, rule: plugin.name })),
  );
  activateAll(facts, calls);
  const entries = entryPoints(facts.filter((fact) => fact.kind === "route" || fact.kind === "screen"));
  const sinks = PLUGINS.flatMap((plugin) =>
    attempt(plugin, () => plugin.sinks?.(view)).map((sink) => guarded(plugin, sink)),
  );
  const emissions = runSinks(sinks, entries.routes, calls, machine, config);
  const graph = freeze(code.symbols, draftGraph({ code, graph: calls, facts, entries, emissions }));
  return { graph, failures: [...failures.values()] };
}

/** What frameworks run has to be in the call graph before sinks look for their callers. */
function activateAll(facts: readonly Fact[], calls: CallGraph): void {
  for (const fact of facts) {
    if (fact.kind === "link") calls.activate(fact.to, fact.self);
    if (fact.kind !== "route" && fact.kind !== "screen") continue;
    for (const runnable of runnablesOf(fact)) if ("symbol" in runnable) calls.activate(runnable.symbol, runnable.self);
  }
}
