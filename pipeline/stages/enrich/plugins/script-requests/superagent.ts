import { type Atom, type Call, type Effect, type Plugin, text, type Value } from "../../plugin.ts";
import { request, underBase, VERBS } from "./addresses.ts";
import { askCallers, memberCall } from "./member-call.ts";
import { mentions } from "./mentions.ts";

const MEMBERS = [...VERBS, "del"];
const WRAPPERS = /^superagent-(promise|use|defaults|bluebird-promise)$/;

export const superagent: Plugin = {
  name: "superagent",
  sinks: (code) => (mentions(code, /superagent/) ? [{ names: [...MEMBERS, "", "default", "*"], read }] : []),
};

function read(call: Call): Effect[] {
  if (call.expr.kind !== "call" || call.argCount === 0) return [];
  const found = memberCall(call, MEMBERS);
  if (!found) {
    if (!call.callee().some((it) => it.kind === "library" && it.library === "superagent" && isAgent(it))) return [];
    const hasVerb = call.argCount > 1 && !call.arg(1).some(({ kind }) => kind === "lambda" || kind === "symbol");
    return [hasVerb ? request(call.arg(0), call.arg(1)) : request([], call.arg(0))];
  }
  const agents = found.receiver.filter(isAgent);
  if (agents.length === 0) return askCallers(found.receiver, call);
  const method = found.member.flatMap((it) => (it.kind === "text" && it.template[0] === "del" ? text("delete") : [it]));
  return [request(method, underBase(agents.flatMap(prefixOf), call.arg(0)))];
}

/** A request has a `get` too, which reads a header. */
function isAgent(atom: Atom): boolean {
  if (atom.kind !== "library" && atom.kind !== "unknown") return false;
  if (atom.type?.library === "superagent" && atom.type.name.includes("Agent")) return true;
  if (atom.kind === "unknown") return false;
  const { name, library = "", call, on } = atom;
  if (library === "superagent") return call ? name === "agent" : name === "default" || name === "*";
  if (WRAPPERS.test(library)) return true;
  return /^(agent|use|set|auth|withCredentials|default)$/.test(name) && (on?.() ?? []).some(isAgent);
}

/** `agent.use(prefix("/api"))` */
function prefixOf(agent: Atom): Value {
  if (agent.kind !== "library") return [];
  const used = agent.name === "use" ? (agent.call?.arg(0) ?? []) : [];
  const own = used.flatMap((it) =>
    it.kind === "library" && it.library === "superagent-prefix" ? (it.call?.arg(0) ?? []) : [],
  );
  return own.length > 0 ? own : (agent.on?.() ?? []).flatMap(prefixOf);
}
