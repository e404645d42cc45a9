import type { Config } from "../../../../schemas/config.ts";
import type { CallGraph } from "../calls/call-graph.ts";
import { type Emission, followSink } from "../calls/follow-sink.ts";
import type { Call, Effect, Sink } from "../plugin.ts";
import type { Machine } from "../values/value.ts";
import { inferBases, type SeenRequest } from "./infer-bases.ts";
import { combine, type Outcome } from "./outcome.ts";
import { joinRequest, type RequestContext, requestsOf } from "./request-join.ts";
import { createRouteMatcher, type Route } from "./route-table.ts";
import { createSqlJoin } from "./sql-join.ts";

export interface NamedSink extends Sink {
  readonly rule: string;
}

/** Follows every sink up through its wrappers, and joins it to routes and database objects. */
export function runSinks(
  sinks: readonly NamedSink[],
  routes: readonly Route[],
  graph: CallGraph,
  machine: Machine,
  config: Config,
): Emission[] {
  const { code } = machine;
  const joinSql = createSqlJoin(code, config);
  const seen: SeenRequest[] = [];
  let context: RequestContext = { match: createRouteMatcher(routes), settings: code.settings, bases: new Map() };

  function join(effect: Effect, call: Call, rule: string): Outcome | undefined {
    const { file } = outermost(call).holder;
    if (effect.kind === "sql") return joinSql(effect.text, file, rule);
    seen.push(...requestsOf(effect, file.project).filter(({ url }) => !url.isBaseOpen || !url.isPathOpen));
    return joinRequest(effect, file.project, rule, context);
  }

  const runs = sinks.flatMap((sink) =>
    sink.names
      .flatMap((name) => code.sitesNamed(name))
      .map((site) => {
        const read = (call: Call): Outcome | undefined =>
          combine(sink.read(call).flatMap((effect) => join(effect, call, sink.rule) ?? []));
        const follow = (): Emission[] => followSink(site, read, graph, machine);
        const before = seen.length;
        return { follow, emissions: follow(), isRequest: seen.length > before };
      }),
  );
  // Base paths and foreign hosts show only in all requests together, so requests are joined a second time.
  context = { ...context, bases: inferBases(seen, routes, context.match) };
  return runs.flatMap(({ follow, emissions, isRequest }) => (isRequest ? follow() : emissions));
}

function outermost(call: Call): Call {
  const caller = call.env.frame.call;
  return caller ? outermost(caller) : call;
}
