import {
  type Atom,
  type Call,
  type Code,
  type Effect,
  orElse,
  type Plugin,
  property,
  resolveUrl,
  text,
  typeNamesOf,
  unknown,
  type Value,
} from "../../../plugin.ts";
import { constructorChain } from "../constructor-chain.ts";
import { baseAddressOf } from "./base-addresses.ts";
import { withOptions } from "./with-options.ts";

const METHODS = [
  "Get",
  "GetString",
  "GetStream",
  "GetByteArray",
  "GetFromJson",
  "Delete",
  "DeleteFromJson",
  ...["Post", "Put", "Patch"].flatMap((verb) => [verb, `${verb}AsJson`, `${verb}AsXml`]),
  "GetJson",
  "PostJson",
  "PutJson",
].map((name) => `${name}Async`);

export const dotnetHttpClient: Plugin = {
  name: "dotnet_http_client",
  sinks: (code) => [
    { names: [...METHODS, "GetFromJsonAsAsyncEnumerable"], read: (call) => readShorthand(call, code) },
    { names: ["Send", "SendAsync"], read: (call) => readSend(call, code) },
  ],
};

function isClient(call: Call): boolean {
  if (call.target || !call.holder.file.isDotnet) return false;
  const types = typeNamesOf(call);
  if (types.length > 0) return types.includes("HttpClient");
  return call.receiver().some((atom) => atom.kind === "library" && atom.name === "CreateClient");
}

function readShorthand(call: Call, code: Code): Effect[] {
  const verb = /^[A-Z][a-z]+/.exec(call.name)?.[0] ?? "";
  return isClient(call)
    ? [{ kind: "request", method: text(verb), url: withBase(call, call.arg(0, "requestUri"), code) }]
    : [];
}

function readSend(call: Call, code: Code): Effect[] {
  if (!isClient(call)) return [];
  return call.arg(0, "request").map((message): Effect => {
    const part = (name: string, index: number, parameter: string): Value => {
      const assigned = property([message], name, call);
      const creation =
        message.kind === "instance" ? message.creation : message.kind === "library" ? message.call : undefined;
      if (assigned.length > 0) return assigned;
      if (!creation) return unknown(name, message.kind === "instance" && message.open);
      const chain = constructorChain(creation, code);
      return orElse(chain.assigned(name), chain.base?.arg(index, parameter) ?? []);
    };
    const isMessage =
      message.kind === "unknown" ||
      message.kind === "instance" ||
      (message.kind === "library" && message.name === "HttpRequestMessage");
    if (!isMessage) return { kind: "request", method: unknown("method"), url: unknown("request") };
    const method = orElse(part("Method", 0, "method").flatMap(verbOf), text("GET"));
    return {
      kind: "request",
      method,
      url: withBase(call, orElse(part("RequestUri", 1, "requestUri"), text("")), code),
    };
  });
}

function verbOf(method: Atom): Value {
  if (method.kind !== "library") return [method];
  if (method.call) return method.call.arg(0);
  return method.onType?.name === "HttpMethod"
    ? [{ kind: "text", template: [method.name], when: method.when }]
    : unknown(method.name);
}

function withBase(call: Call, url: Value, code: Code): Value {
  return resolveUrl(baseAddressOf(call, code), withOptions(url, call.holder, code));
}
