import { type Call, type Code, type Effect, orElse, type Plugin, property, stringsOf, text } from "../../plugin.ts";
import { request, underBase, VERBS, writtenOption } from "./addresses.ts";
import { type AxiosInstance, baseOf, instancesIn } from "./axios-instances.ts";
import { isGeneratedRuntime } from "./generated-clients.ts";
import { askCallers, memberCall, storedCallees } from "./member-call.ts";
import { isScript, mentions } from "./mentions.ts";

// Nuxt's module adds `$get` and its like.
const MEMBERS = [...[...VERBS, "request"].flatMap((it) => [it, `$${it}`]), "postForm", "putForm", "patchForm"];

export const axios: Plugin = {
  name: "axios",
  sinks(code) {
    if (!mentions(code, /axios|HttpService[^;]*@nestjs\/common/)) return [];
    const names = new Set([...MEMBERS, "axios", "$axios", "$http", ...storedCallees(code)]);
    return [{ names: [...names], read: (call) => read(code, call) }];
  },
};

function read(code: Code, call: Call): Effect[] {
  if (call.expr.kind !== "call" || call.argCount === 0 || !isScript(call.holder.file)) return [];
  if (isGeneratedRuntime(call.holder)) return [];
  const { receiver = [], member = [] } = memberCall(call, MEMBERS) ?? {};
  const instances = instancesIn(code, receiver);
  if (instances.length === 0) {
    const called = instancesIn(code, call.callee());
    return called.length > 0 ? called.flatMap((it) => configured(code, it, call)) : askCallers(receiver, call);
  }
  const names = stringsOf(member).map((name) => name.replace(/^\$|Form$/, ""));
  if (names.includes("request")) return instances.flatMap((it) => configured(code, it, call));
  const method = call.name && names[0] ? text(names[0]) : member;
  const base = writtenOption(call.arg(names.some((name) => name.startsWith("p")) ? 2 : 1), "baseURL", call);
  return instances.map((it) => request(method, underBase(orElse(base, baseOf(code, it, call)), call.arg(0))));
}

/** `axios(config)` and `axios(url, config)` */
function configured(code: Code, instance: AxiosInstance, call: Call): Effect[] {
  const inherited = instance.kind === "created" ? writtenOption(instance.creation.arg(0), "method", call) : [];
  return call.arg(0).map((first) => {
    const isUrl = first.kind === "text" || call.argCount > 1;
    const config = isUrl ? call.arg(1) : [first];
    const base = orElse(writtenOption(config, "baseURL", call), baseOf(code, instance, call));
    const url = isUrl || first.kind === "library" ? [first] : property(config, "url", call);
    return request(orElse(property(config, "method", call), inherited), underBase(base, url));
  });
}
