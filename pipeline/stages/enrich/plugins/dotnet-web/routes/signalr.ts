import {
  asText,
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  isOpenValue,
  libraryOf,
  memoize,
  type Place,
  type Plugin,
  stringsOf,
  templateText,
  text,
  typeNamesOf,
  type Value,
} from "../../../plugin.ts";
import { joinPaths } from "../../common/route-paths.ts";
import { isSameName } from "./actions.ts";
import { pathsOf } from "./minimal-apis.ts";
import { textOf } from "./route-attributes.ts";
import { groupsOf } from "./route-group.ts";

interface Hub extends Place {
  readonly type: CodeSymbol;
  readonly path: string;
}

/** A hub's method has no HTTP verb; this word keeps it apart from routes that have. */
const INVOKE = "INVOKE";
const LIFECYCLE = /^On(Connected|Disconnected|Reconnected)(Async)?$/;
const INVOCATIONS = ["invoke", "send", "stream", "InvokeAsync", "SendAsync", "StreamAsync", "StreamAsChannelAsync"];

const hubsOf = memoize((code: Code): Hub[] =>
  code.calls("MapHub").flatMap((mapping) => {
    const needsCaller = (call: Call): boolean =>
      groupsOf(call, code).some(({ isOpen }) => isOpen) || isOpenValue(call.arg(0));
    return (mapping.target ? [] : code.contexts(mapping, needsCaller)).flatMap((call) => {
      const type = code.symbols.get(call.typeArgs[0]?.symbol);
      const { holder, at } = call;
      return type ? pathsOf(call, code).map((path) => ({ type, path: joinPaths(path), holder, at })) : [];
    });
  }),
);

export const signalr: Plugin = {
  name: "signalr",
  *declare(code) {
    for (const { type, path, holder, at } of hubsOf(code)) {
      const hooks = code.hierarchy.membersOf(type).filter(({ name }) => LIFECYCLE.test(name));
      yield {
        kind: "route",
        method: "GET",
        path,
        handlers: hooks.map((symbol) => ({ symbol, self: type })),
        holder,
        at,
      };
      for (const { symbol, name } of methodsOf(type, code)) {
        yield {
          kind: "route",
          method: INVOKE,
          path: `${path}/${name}`,
          handlers: [{ symbol, self: type }],
          holder,
          at,
        };
      }
    }
    // A hub that is mapped where we cannot see, or by the older SignalR, which maps every hub by itself.
    for (const type of code.classes.filter((it) => it.file.isDotnet && code.derivesFrom(it, "Hub"))) {
      if (hubsOf(code).some((hub) => code.hierarchy.lineage(hub.type).includes(type))) continue;
      for (const symbol of type.members.filter(isOffered)) yield { kind: "root", symbol, reason: "hub" };
    }
  },
  sinks: (code) => [
    { names: ["withUrl", "WithUrl"], read: (call) => (isSignalR(call) ? [request("GET", call.arg(0))] : []) },
    { names: hubsOf(code).length > 0 ? INVOCATIONS : [], read: (call) => readInvocation(call, code) },
  ],
};

function isOffered({ kind, visibility, isStatic, name }: CodeSymbol): boolean {
  return kind === "method" && visibility === "public" && !isStatic && name !== "Dispose";
}

function methodsOf(hub: CodeSymbol, code: Code): { symbol: CodeSymbol; name: string }[] {
  return code.hierarchy
    .membersOf(hub)
    .filter((member) => isOffered(member) && !LIFECYCLE.test(member.name))
    .map((symbol) => ({ symbol, name: textOf(code.attributes(symbol, "HubMethodName")[0], code) ?? symbol.name }));
}

function request(method: string, url: Value): Effect {
  return { kind: "request", method: text(method), url };
}

/** The library calls that made a value, last first. */
function stepsTo(value: Value): Call[] {
  return value.flatMap((atom) =>
    atom.kind === "library" ? [...(atom.call ? [atom.call] : []), ...stepsTo(atom.on?.() ?? [])] : [],
  );
}

function isSignalR(call: Call): boolean {
  if (call.target) return false;
  const types = typeNamesOf(call);
  if (types.some((name) => /^I?HubConnection(Builder)?$/.test(name))) return true;
  if (call.holder.file.isDotnet && types.length > 0) return false;
  if (!/signalr|HubConnection/i.test(call.holder.file.source.text)) return false;
  const receiver = call.receiver();
  return (
    libraryOf(receiver).some((name) => name.endsWith("/signalr")) ||
    stepsTo(receiver).some(({ name }) => name === "HubConnectionBuilder")
  );
}

function readInvocation(call: Call, code: Code): Effect[] {
  if (!isSignalR(call)) return [];
  const names = stringsOf(call.arg(0));
  if (names.length === 0) {
    const gap = { kind: "request", name: call.name, reason: "hub_method_not_fixed" } as const;
    return [{ kind: "unknown", open: isOpenValue(call.arg(0)), gap }];
  }
  const urls = stepsTo(call.receiver())
    .flatMap((step) => (isSameName(step.name, "withUrl") ? asText(step.arg(0)) : []))
    .map(({ template }) => joinPaths(templateText(template, "/").replace(/\?.*/, "")).toLowerCase());
  const connected = hubsOf(code).filter(({ path }) => urls.some((url) => url.endsWith(path.toLowerCase())));
  return names.flatMap((name): Effect[] => {
    const offering = hubsOf(code).filter(({ type }) => methodsOf(type, code).some((it) => isSameName(it.name, name)));
    const hubs = connected.length > 0 ? connected : offering;
    if (hubs.length === 1 || connected.length > 0)
      return hubs.map(({ path }) => request(INVOKE, text(`${path}/${name}`)));
    return [
      { kind: "unknown", open: false, gap: { kind: "request", name: `${INVOKE} ${name}`, reason: "hub_not_known" } },
    ];
  });
}
