// The parts of the standard libraries that strings and functions pass through on their way to a sink.
import { asText, concat, stringsOf, union } from "./alternatives.ts";
import { resultOf } from "./invoke.ts";
import { argumentsOf, format, joinWith, STRING_METHODS } from "./string-methods.ts";
import { HOLE, templateText } from "./template.ts";
import { type Atom, type Call, type Env, type LibraryValue, text, unknown, type Value } from "./value.ts";

const RETURNS_ARGUMENT = new Set([
  "encodeURIComponent",
  "encodeURI",
  "String",
  "freeze",
  "useCallback",
  "unref",
  "toValue",
  "EscapeDataString",
  "EscapeUriString",
  "UrlEncode",
  "AddQueryString",
  "FromResult",
]);
const RETURNS_RECEIVER = new Set(["toString", "ToString", "ConfigureAwait", "bind", "ToList", "ToArray"]);
const MERGES = new Set(["assign", "merge", "extend", "default", "deepmerge"]);
const READS_SETTING = new Set(["GetValue", "GetEnvironmentVariable", "GetRequiredValue"]);

export function settingValue(key: string, { frame, point }: Env): Value {
  const addresses = frame.machine.code.settings.addresses(point.holder.file.project, key);
  return addresses.length > 0 ? union(addresses.map(text)) : unknown(key);
}

/** A library's field or property whose value we know. */
export function libraryMember(member: LibraryValue, receiver: Atom | undefined, env: Env): Value | undefined {
  if (member.name === "Empty" && /^string$/i.test(member.onType?.name ?? "")) return text("");
  if (receiver?.kind === "type" && member.name === "Name") return text(receiver.type.name);
  if (receiver?.kind === "symbol" && member.name === "name") return text(receiver.symbol.name);
  if (receiver?.kind === "text" && /^(href|AbsoluteUri|OriginalString)$/.test(member.name)) return [receiver];
  if (receiver?.kind === "library" && receiver.name === "env" && !receiver.call) return settingValue(member.name, env);
  return undefined;
}

export function builtinCall(call: Call): Value | undefined {
  const { name } = call;
  const type = call.receiverType?.name.toLowerCase();
  if (RETURNS_ARGUMENT.has(name) || (type === "convert" && name === "ToString")) return call.arg(0);
  if (RETURNS_RECEIVER.has(name)) return call.receiver();
  if (READS_SETTING.has(name)) return union(stringsOf(call.arg(0)).map((key) => settingValue(key, call.env)));
  if (name === "useMemo") return union(call.arg(0).map((callback) => resultOf(callback, call.env.frame.machine)));
  if (name === "GetType") return call.receiver().flatMap(typeOfInstance);
  if (MERGES.has(name) && isMerge(call)) return merged(call);
  if (type === "string" && name === "Format") return formatCall(call);
  if (type === "string" && name === "Concat") return concat(argumentsOf(call));
  if (type === "string" && name === "Join")
    return joined(
      call.argCount > 2 ? [{ kind: "array", items: () => argumentsOf(call, 1) }] : call.arg(1),
      call.arg(0),
    );
  if (name === "join" && call.receiver().some((it) => it.kind === "array"))
    return joined(call.receiver(), call.argCount ? call.arg(0) : text(","));
  if (name === "push" || name === "Add") return call.receiver().map((atom) => pushed(atom, call));
  const method = STRING_METHODS.get(name.toLowerCase());
  return method && call.receiver().some((it) => it.kind === "text" || it.kind === "unknown") ? method(call) : undefined;
}

/** What calling a library's result gives, where that is the estate's own object: a store that no types describe. */
export function builtinResult({ call: made }: LibraryValue, { env }: Call): Value | undefined {
  if (made?.name !== "defineStore") return undefined;
  return union(
    argumentsOf(made)
      .flat()
      .map((it) => (it.kind === "object" ? it.get("actions") : resultOf(it, env.frame.machine))),
  );
}

/** Library objects that only wrap a string. */
export function builtinCreation(call: Call): Value | undefined {
  if (call.name === "StringBuilder") return call.arg(0).some((it) => it.kind !== "constant") ? call.arg(0) : text("");
  if (call.name === "URL") return call.argCount > 1 ? resolveUrl(call.arg(1), call.arg(0)) : call.arg(0);
  if (call.name !== "Uri") return undefined;
  const isKind = call.arg(1).some((it) => it.kind === "library" && it.onType?.name === "UriKind");
  return call.argCount > 1 && !isKind ? resolveUrl(call.arg(0), call.arg(1)) : call.arg(0);
}

/** As browsers and `HttpClient` do it: a leading slash drops the base's path. */
export function resolveUrl(base: Value, relative: Value): Value {
  return union(
    asText(relative).map((url) => {
      const written = templateText(url.template);
      // An address that starts with something unknown has most likely been given its base already.
      if (
        /^[a-z+]+:\/\//i.test(written) ||
        (written.length > 1 && written.startsWith(HOLE)) ||
        asText(base).length === 0
      )
        return [url];
      if (!written.startsWith("/")) return concat([base, text("/"), [url]]);
      const origins = asText(base).map((atom) => {
        const origin = /^[a-z+]+:\/\/[\w.:-]+/i.exec(templateText(atom.template));
        return origin
          ? text(origin[0])
          : [{ ...atom, template: atom.template.slice(0, 1).filter((part) => typeof part !== "string") }];
      });
      return concat([union(origins), [url]]);
    }),
  );
}

function typeOfInstance(atom: Atom): Value {
  if (atom.kind === "instance") return [{ kind: "type", type: { name: atom.symbol.name, symbol: atom.symbol.id } }];
  return unknown("type", atom.kind === "unknown" && atom.open);
}

function formatCall(call: Call): Value {
  const start = call.arg(0).some((it) => it.kind === "library" && it.name.endsWith("Culture")) ? 1 : 0;
  return format(call.arg(start), argumentsOf(call, start + 1));
}

function joined(list: Value, separator: Value): Value {
  return union(
    list.map((atom) =>
      atom.kind === "array"
        ? concat(joinWith(atom.items(), separator))
        : unknown("", atom.kind === "unknown" && atom.open),
    ),
  );
}

function pushed(list: Atom, call: Call): Atom {
  return list.kind === "array" ? { kind: "array", items: () => [...list.items(), ...argumentsOf(call)] } : list;
}

function isMerge(call: Call): boolean {
  if (call.library !== undefined)
    return /lodash|underscore|merge/.test(call.library) && (call.name !== "default" || call.library.includes("merge"));
  return call
    .receiver()
    .some(
      (it) =>
        it.kind === "library" &&
        /^(Object|_|\$|jQuery|lodash(-es)?|underscore)$/.test(it.library === "global" ? it.name : (it.library ?? "")),
    );
}

function merged(call: Call): Value {
  if (call.expr.kind !== "call") return [];
  const properties = call.expr.args.map((value) => ({ value }));
  return call.env.frame.machine.evaluate({ kind: "object", properties }, call.env);
}
