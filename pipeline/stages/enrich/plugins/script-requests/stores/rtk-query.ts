import {
  type Call,
  type Code,
  type Effect,
  libraryOf,
  type Plugin,
  property,
  union,
  unknown,
  type Value,
} from "../../../plugin.ts";
import { describedRequests } from "../addresses.ts";
import { libraryCalls, listingsOf, rootsIn, unresolvedAction } from "./listeners.ts";

const TOOLKIT = /^@reduxjs\/toolkit\/(dist\/)?query/;
const STARTERS = ["initiate", "useQuery", "useLazyQuery", "useMutation", "useInfiniteQuery"];

interface Endpoint {
  readonly name: string;
  /** The call to `createApi` or `injectEndpoints` that has it. */
  readonly api: Call;
  readonly definition: Call;
}

export const rtkQuery: Plugin = {
  name: "rtk_query",
  declare: (code) => apis(code).flatMap((api) => [...listingsOf(api), ...rootsIn(api.arg(0))]),
  sinks(code) {
    const endpoints = apis(code).flatMap((api) => endpointsOf(code, api));
    if (endpoints.length === 0) return [];
    const read = (call: Call): Effect[] =>
      endpoints.filter((it) => starts(call, it)).flatMap((it) => requestsOf(code, it));
    return [{ names: [...new Set([...STARTERS, ...endpoints.flatMap(({ name }) => hooksOf(name))])], read }];
  },
};

function apis(code: Code): Call[] {
  const injected = code
    .calls("injectEndpoints")
    .filter((call) => libraryOf(call.receiver()).some((it) => TOOLKIT.test(it)));
  return [...libraryCalls(code, TOOLKIT, "createApi"), ...injected];
}

function endpointsOf(code: Code, api: Call): Endpoint[] {
  const definitions = code.calls("query", "mutation", "infiniteQuery");
  return code
    .resultOf(property(api.arg(0), "endpoints", api))
    .flatMap((it) => (it.kind === "object" && it.expr.kind === "object" ? it.expr.properties : []))
    .flatMap(({ name = "", value }) =>
      definitions.filter(({ expr }) => expr === value).map((definition) => ({ name, api, definition })),
    );
}

function hooksOf(endpoint: string): string[] {
  const name = endpoint.charAt(0).toUpperCase() + endpoint.slice(1);
  return [`use${name}Query`, `useLazy${name}Query`, `use${name}Mutation`, `use${name}InfiniteQuery`];
}

/** `useListPetsQuery()` or `api.endpoints.listPets.initiate()` */
function starts(call: Call, { name, api }: Endpoint): boolean {
  const isHook = hooksOf(name).includes(call.name);
  if (!isHook && !STARTERS.includes(call.name)) return false;
  const steps = stepsTo(call.callee());
  return steps.some((it) => it.call?.expr === api.expr) && (isHook || steps.some((it) => it.name === name));
}

function stepsTo(value: Value): Extract<Value[number], { kind: "library" }>[] {
  return value.flatMap((it) => (it.kind === "library" ? [it, ...stepsTo(it.on?.() ?? [])] : []));
}

function requestsOf(code: Code, { name, api, definition }: Endpoint): Effect[] {
  const query = code.resultOf(property(definition.arg(0), "query", definition));
  return query.length > 0
    ? describedRequests(query, definition, baseOf(code, api))
    : [unresolvedAction(name, "handler_has_no_name")];
}

/** A base query of the project's own usually wraps a `fetchBaseQuery` beside it. */
function baseOf(code: Code, api: Call): Value {
  const creation = stepsTo(api.receiver()).find(({ name }) => name === "createApi")?.call ?? api;
  const given = property(creation.arg(0), "baseQuery", creation);
  const homes = given.flatMap((it) => (it.kind === "symbol" ? [it.symbol.file] : []));
  const direct = given.flatMap((it) =>
    it.kind === "library" && it.call ? [it.call, ...stepsTo(it.call.arg(0)).flatMap((inner) => inner.call ?? [])] : [],
  );
  const queries = [
    ...direct,
    ...code.calls("fetchBaseQuery").filter(({ holder }) => homes.includes(holder.file)),
  ].filter(({ name }) => name === "fetchBaseQuery");
  return queries.length > 0 ? union(queries.map((it) => property(it.arg(0), "baseUrl", it))) : unknown("baseQuery");
}
