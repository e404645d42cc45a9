import {
  type Atom,
  type Call,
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
  sinks: () => [
    { names: [...METHODS, "GetFromJsonAsAsyncEnumerable"], read: readShorthand },
    { names: ["Send", "SendAsync"], read: readSend },
  ],
};

function isClient(call: Call): boolean {
  if (call.target || !call.holder.file.isDotnet) return false;
  const types = typeNamesOf(call);
  if (types.length > 0) return types.includes("HttpClient");
  return call.receiver().some((atom) => atom.kind === "library" && atom.name === "CreateClient");
}

function readShorthand(call: Call): Effect[] {
  const verb = /^[A-Z][a-z]+/.exec(call.name)?.[0] ?? "";
  return isClient(call)
    ? [{ kind: "request", method: text(verb), url: withBase(call, call.arg(0, "requestUri")) }]
    : [];
}

function readSend(call: Call): Effect[] {
  if (!isClient(call)) return [];
  return call.arg(0, "request").map((message): Effect => {
    const part = (name: string, index: number, parameter: string): Value => {
      const assigned = property([message], name, call);
      return assigned.length > 0 || message.kind !== "library" ? assigned : (message.call?.arg(index, parameter) ?? []);
    };
    const isMessage =
      message.kind === "unknown" ||
      message.kind === "instance" ||
      (message.kind === "library" && message.name === "HttpRequestMessage");
    if (!isMessage) return { kind: "request", method: unknown("method"), url: unknown("request") };
    const method = orElse(part("Method", 0, "method").flatMap(verbOf), text("GET"));
    return { kind: "request", method, url: withBase(call, orElse(part("RequestUri", 1, "requestUri"), text(""))) };
  });
}

function verbOf(method: Atom): Value {
  if (method.kind !== "library") return [method];
  if (method.call) return method.call.arg(0);
  return method.onType?.name === "HttpMethod"
    ? [{ kind: "text", template: [method.name], when: method.when }]
    : unknown(method.name);
}

function withBase(call: Call, url: Value): Value {
  const base = property(
    call.receiver().filter((atom) => atom.kind === "library" || atom.patches),
    "BaseAddress",
    call,
  );
  return resolveUrl(base, url);
}
