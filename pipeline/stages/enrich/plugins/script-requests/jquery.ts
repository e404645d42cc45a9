import { type Atom, type Call, type Effect, orElse, type Plugin, property, text } from "../../plugin.ts";
import { request } from "./addresses.ts";
import { memberCall } from "./member-call.ts";
import { mentions } from "./mentions.ts";

const MEMBERS = ["ajax", "get", "post", "getJSON"];

export const jquery: Plugin = {
  name: "jquery",
  sinks: (code) => (mentions(code, /jquery|\$\s*\.\s*(ajax|get|post)/i) ? [{ names: MEMBERS, read }] : []),
};

function read(call: Call): Effect[] {
  if (!memberCall(call, MEMBERS)?.receiver.some(isJquery) && !isDollar(call)) return [];
  const usual = text(call.name === "post" ? "POST" : "GET");
  return call.arg(0).map((first) => {
    const isSettings =
      first.kind === "object" || (first.kind === "unknown" && call.name === "ajax" && call.argCount === 1);
    const settings = isSettings ? [first] : call.name === "ajax" ? call.arg(1) : [];
    const method = orElse(property(settings, "method", call), orElse(property(settings, "type", call), usual));
    return request(method, isSettings ? property(settings, "url", call) : [first]);
  });
}

function isJquery(atom: Atom): boolean {
  if (atom.kind !== "library" || atom.call) return false;
  return atom.library === "jquery" || atom.name === "$" || atom.name === "jQuery";
}

/** The parameter of `(function ($) { ... })(jQuery)` and of `jQuery(function ($) { ... })`, or a declared global. */
function isDollar(call: Call): boolean {
  const on = call.expr.kind === "call" && call.expr.callee.kind === "name" ? call.expr.callee.on : undefined;
  if ((on?.kind !== "local" && on?.kind !== "name") || !/^(\$|jQuery)$/.test(on.name)) return false;
  return call.receiver().every(({ kind }) => kind === "unknown");
}
