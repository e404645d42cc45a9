import { type Call, type Effect, libraryOf, orElse, type Plugin, property, text, type Value } from "../../plugin.ts";

const LIBRARIES = /^(global|(node|cross|isomorphic)-fetch|isomorphic-unfetch|unfetch|undici|whatwg-fetch)$/;

export const fetchApi: Plugin = {
  name: "fetch",
  sinks: () => [{ names: ["fetch", "default"], read }],
};

function read(call: Call): Effect[] {
  if (call.target || call.expr.kind !== "call" || !isFetch(call)) return [];
  const given = methodIn(call.arg(1), call);
  return call.arg(0).map((input): Effect => {
    const request = input.kind === "library" && input.name === "Request" ? input.call : undefined;
    const method = orElse(given, orElse(request ? methodIn(request.arg(1), call) : [], text("GET")));
    return { kind: "request", method, url: request ? request.arg(0) : [input] };
  });
}

function isFetch(call: Call): boolean {
  if (call.library !== undefined) return LIBRARIES.test(call.library);
  const owners = call
    .receiver()
    .filter((it) => it.kind === "library" && /^(window|self|globalThis|global)$/.test(it.name));
  return call.name === "fetch" && libraryOf(owners).includes("global");
}

function methodIn(options: Value, call: Call): Value {
  return property(options, "method", call);
}
