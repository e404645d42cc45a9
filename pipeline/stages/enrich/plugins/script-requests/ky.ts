import { type Atom, type Call, type Effect, orElse, type Plugin, property, unknown, type Value } from "../../plugin.ts";
import { request, underBase, VERBS, writtenOption } from "./addresses.ts";
import { askCallers, memberCall, storedCallees } from "./member-call.ts";
import { isScript, mentions } from "./mentions.ts";

export const ky: Plugin = {
  name: "ky",
  sinks(code) {
    if (!mentions(code, /["']ky(-universal)?["']/)) return [];
    return [{ names: [...new Set([...VERBS, ...storedCallees(code)])], read }];
  },
};

function read(call: Call): Effect[] {
  if (call.expr.kind !== "call" || call.argCount === 0 || !isScript(call.holder.file)) return [];
  const found = memberCall(call, VERBS);
  const prefixes = (found?.receiver ?? call.callee()).flatMap(prefixesOf);
  if (prefixes.length === 0) return askCallers(found?.receiver ?? [], call);
  const method = found?.member ?? property(call.arg(1), "method", call);
  return prefixes.map((prefix) => request(method, underBase(orElse(prefixIn(call.arg(1), call), prefix), call.arg(0))));
}

/** One for each instance that the value can be; empty for an instance without a prefix. */
function prefixesOf(atom: Atom): Value[] {
  if (atom.kind === "library") {
    const { name, call, on, library = "" } = atom;
    const isImport = /^ky(-universal)?$/.test(library);
    if (isImport && !call) return name === "default" || name === "*" ? [[]] : [];
    if (call && (name === "create" || name === "extend")) {
      const parents = isImport ? [[]] : (on?.() ?? []).flatMap(prefixesOf);
      return parents.map((parent) => orElse(prefixIn(call.arg(0), call), name === "extend" ? parent : []));
    }
  }
  const isTyped = "type" in atom && atom.type?.library === "ky" && atom.type.name === "KyInstance";
  return isTyped ? [unknown("prefixUrl", atom.kind === "unknown" && atom.open)] : [];
}

function prefixIn(options: Value, call: Call): Value {
  return orElse(writtenOption(options, "prefixUrl", call), writtenOption(options, "prefix", call));
}
