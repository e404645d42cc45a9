import type { BoundEstate } from "../../../schemas/bound.ts";
import type { Config } from "../../../schemas/config.ts";
import type { Estate } from "../../../schemas/estate.ts";
import type { SqlContracts, Tables } from "../../../schemas/tables.ts";
import { buildCallGraph, type CallGraph } from "./calls/call-graph.ts";
import { createDispatch } from "./calls/dispatch.ts";
import { genericDispatch } from "./calls/generic-dispatch.ts";
import { createSiteTargets } from "./calls/site-targets.ts";
import { indexCode } from "./code/code-index.ts";
import { withConfiguredEdges } from "./freeze/configured-edges.ts";
import { draftGraph } from "./freeze/draft-graph.ts";
import { entryPoints, runnablesOf } from "./freeze/entry-points.ts";
import { freeze } from "./freeze/freeze.ts";
import { withOperations } from "./joins/openapi/with-operations.ts";
import { maskGaps } from "./freeze/mask-gaps.ts";
import { type NamedSink, runSinks } from "./joins/run-sinks.ts";
import { createSqlCatalogue } from "./joins/sql-catalogue.ts";
import { assignLayers } from "./layers/assign-layers.ts";
import { idleSelectors } from "./layers/idle-selectors.ts";
import { logStatements } from "./logs/log-statements.ts";
import type { Fact, Plugin, Sink } from "./plugin.ts";
import { pluginView } from "./plugin-view.ts";
import { PLUGINS } from "./plugins.ts";
import { type EnrichedGraph, withSideEdges } from "./relations/with-side-edges.ts";
import { createMachine } from "./values/machine.ts";

/** Adds what no compiler sees: dispatch, routes, screens, requests and data access. */
export function enrich(
  estate: Estate,
  bound: BoundEstate,
  config: Config,
): {
  graph: EnrichedGraph & SqlContracts & Pick<Tables, "log_statements">;
  failures: string[];
  operations: Tables["imports"];
} {
  const code = indexCode(estate, bound, config);
  const machine = createMachine(code);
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
    return { ...sink, rule: plugin.name, read: (call) => attempt(plugin, () => sink.read(call)) };
  }

  const early = pluginView(machine);
  const registrations = PLUGINS.flatMap((plugin) => attempt(plugin, () => plugin.registrations?.(early)));
  const dispatch = createDispatch(code, registrations);
  const calls = buildCallGraph(code, createSiteTargets(machine, dispatch));
  const view = pluginView(machine, calls);
  const facts = PLUGINS.flatMap((plugin) =>
    attempt(plugin, () => plugin.declare?.(view)).map((fact) => ({ rule: plugin.name, ...fact })),
  );
  activateAll(facts, calls);
  const declared = entryPoints(facts.filter((fact) => fact.kind === "route" || fact.kind === "screen"));
  const entries = withOperations(declared, bound.apis, code);
  const sinks = PLUGINS.flatMap((plugin) =>
    attempt(plugin, () => plugin.sinks?.(view)).map((sink) => guarded(plugin, sink)),
  );
  sinks.push({ ...genericDispatch(machine, dispatch), rule: "type_argument" });
  const catalogue = createSqlCatalogue(code);
  for (const fact of facts) if (fact.kind === "table") catalogue.standIn(fact.name, fact);
  const emissions = runSinks(sinks, { routes: entries.routes, catalogue }, calls, machine);
  const found = draftGraph({ code, graph: calls, facts, entries, emissions }, catalogue.standIns);
  const configured = withConfiguredEdges(found, code);
  const frozen = freeze(code.symbols, configured.draft);
  assignLayers(frozen, code);
  return {
    graph: {
      ...frozen,
      ...withSideEdges(frozen, code.symbols),
      gaps: maskGaps(frozen.gaps, estate.files),
      log_statements: logStatements(code, entries, frozen),
    },
    operations: entries.rows,
    failures: [
      ...failures.values(),
      ...facts.flatMap((fact) => (fact.kind === "failure" ? fact.message : [])),
      ...configured.failures,
      ...idleSelectors(frozen, config),
    ],
  };
}

/** What frameworks run has to be in the call graph before sinks look for their callers. */
function activateAll(facts: readonly Fact[], calls: CallGraph): void {
  for (const fact of facts) {
    if (fact.kind === "link") calls.activate(fact.to, fact.self);
    if (fact.kind !== "route" && fact.kind !== "screen") continue;
    for (const runnable of runnablesOf(fact)) if ("symbol" in runnable) calls.activate(runnable.symbol, runnable.self);
  }
}
