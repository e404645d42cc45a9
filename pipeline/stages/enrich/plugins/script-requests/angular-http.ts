import {
  type Atom,
  type Call,
  type Code,
  type Effect,
  type Plugin,
  stringsOf,
  text,
  type Value,
} from "../../plugin.ts";
import { describedRequests, request, VERBS } from "./addresses.ts";
import { angularInterceptors } from "./angular-interceptors.ts";
import { memberCall } from "./member-call.ts";
import { mentions } from "./mentions.ts";

const LIBRARIES = /^@angular\/(common\/)?http$/;
const MEMBERS = [...VERBS, "jsonp", "request"];

export const angularHttp: Plugin = {
  name: "angular_http",
  sinks(code) {
    if (!mentions(code, /@angular\/(common\/)?http/)) return [];
    const intercept = angularInterceptors(code);
    const read = (call: Call): Effect[] =>
      (isResource(call)
        ? describedRequests(code.resultOf(call.arg(0)).filter(isAddress), call, [])
        : sent(code, call)
      ).map((effect) => (effect.kind === "request" ? { ...effect, url: intercept(effect.url, call) } : effect));
    return [{ names: [...MEMBERS, "", "httpResource", "text", "blob", "arrayBuffer"], read }];
  },
};

function sent(code: Code, call: Call): Effect[] {
  const found = memberCall(call, MEMBERS);
  if (!found || !(isClientType(call.receiverType) || found.receiver.some((it) => isClient(code, it)))) return [];
  const [name] = stringsOf(found.member);
  if (name !== "request") return [request(name === "jsonp" ? text("GET") : found.member, call.arg(0))];
  if (call.argCount > 1) return [request(call.arg(0), call.arg(1))];
  return call.arg(0).map((it) => {
    const creation = it.kind === "library" && it.name === "HttpRequest" ? it.call : undefined;
    return creation ? request(creation.arg(0), creation.arg(1)) : request([it], [it]);
  });
}

function isClientType(type: Call["receiverType"]): boolean {
  return /^Http(Client)?$/.test(type?.name ?? "") && LIBRARIES.test(type?.library ?? "");
}

function isClient(code: Code, atom: Atom): boolean {
  if (atom.kind === "instance") return code.hierarchy.supertypes(atom.symbol).some(isClientType);
  if (atom.kind !== "library" && atom.kind !== "unknown") return false;
  if (isClientType(atom.type)) return true;
  const token = atom.kind === "library" && /^(inject|get)$/.test(atom.name) ? atom.call?.arg(0) : undefined;
  return isImport(token ?? [], "HttpClient");
}

function isResource(call: Call): boolean {
  if (call.name === "httpResource") return LIBRARIES.test(call.library ?? "");
  return /^(text|blob|arrayBuffer)$/.test(call.name) && isImport(call.receiver(), "httpResource");
}

/** A resource's function returns `undefined` while there is nothing to load. */
function isAddress({ kind }: Atom): boolean {
  return kind !== "constant";
}

function isImport(value: Value, name: string): boolean {
  return value.some((it) => it.kind === "library" && it.name === name && !it.call && LIBRARIES.test(it.library ?? ""));
}
