import { type Call, type Effect, type Plugin, property, text, unknown, type Value } from "../../plugin.ts";
import { request, underBase, VERBS, withPlaceholders } from "./addresses.ts";
import { mentions } from "./mentions.ts";

const HOOKS = ["useQuery", "useSuspenseQuery", "useInfiniteQuery", "useMutation", "queryOptions"];

export const openapiFetch: Plugin = {
  name: "openapi_fetch",
  sinks: (code) =>
    mentions(code, /openapi-fetch/) ? [{ names: [...VERBS.map((verb) => verb.toUpperCase()), ...HOOKS], read }] : [],
};

function read(call: Call): Effect[] {
  // Through the callee, because the verbs are often taken out of the client: `const { GET } = createClient()`.
  const owners = call.callee().flatMap((it) => (it.kind === "library" ? (it.on?.() ?? []) : []));
  const [method, path] = HOOKS.includes(call.name) ? [call.arg(0), 1] : [text(call.name), 0];
  return basesOf(owners, call).map((base) => request(method, underBase(base, withPlaceholders(call.arg(path)))));
}

function basesOf(clients: Value, call: Call): Value[] {
  return clients.flatMap((it): Value[] => {
    if (it.kind === "unknown") return it.type?.library === "openapi-fetch" ? [unknown("baseUrl")] : [];
    if (it.kind !== "library" || !it.call) return [];
    if (it.library === "openapi-react-query") return basesOf(it.call.arg(0), call);
    return it.library === "openapi-fetch" ? [property(it.call.arg(0), "baseUrl", call)] : [];
  });
}
