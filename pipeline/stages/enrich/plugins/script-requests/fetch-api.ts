import {
  type Atom,
  type Call,
  type Effect,
  libraryOf,
  orElse,
  type Plugin,
  property,
  type Value,
} from "../../plugin.ts";
import { request } from "./addresses.ts";
import { isGeneratedRuntime } from "./generated-clients.ts";

const LIBRARIES = /^(global|(node|cross|isomorphic)-fetch|isomorphic-unfetch|unfetch|undici|whatwg-fetch)$/;
const SVELTEKIT_FILES = /(^|\/)(\+(page|layout|server)[^/]*|hooks\.server\.[jt]s)$/;

export const fetchApi: Plugin = {
  name: "fetch",
  sinks: () => [{ names: ["fetch", "default", ""], read }],
};

function read(call: Call): Effect[] {
  if (call.target?.body || call.expr.kind !== "call" || !isFetch(call) || isGeneratedRuntime(call.holder)) return [];
  const given = methodIn(call.arg(1), call);
  return call.arg(0).map((input): Effect => {
    const creation = input.kind === "library" && input.name === "Request" ? input.call : undefined;
    if (!creation) return request(given, [input]);
    return request(orElse(given, methodIn(creation.arg(1), call)), creation.arg(0));
  });
}

function isFetch(call: Call): boolean {
  if (call.library !== undefined) return LIBRARIES.test(call.library);
  const callee = call.expr.kind === "call" ? call.expr.callee : undefined;
  const name = callee?.kind === "local" ? callee.name : call.name;
  if (!/fetch/i.test(name) && name !== "default") return false;
  if (name === "fetch" && isInjected(call)) return true;
  return call.callee().some(isLibraryFetch) || (name === "fetch" && call.receiver().some(isGlobalObject));
}

function isLibraryFetch(atom: Atom): boolean {
  if (atom.kind !== "library" || atom.call) return false;
  if (atom.library === undefined) return atom.name === "fetch" && (atom.on?.() ?? []).some(isGlobalObject);
  return /^(fetch|default|\*)$/.test(atom.name) && LIBRARIES.test(atom.library);
}

function isGlobalObject(atom: Atom): boolean {
  const isNamed = atom.kind === "library" && /^(window|self|globalThis|global)$/.test(atom.name);
  return isNamed && libraryOf([atom]).includes("global");
}

/** SvelteKit hands its own `fetch` to what these files export. A parameter of that name elsewhere hides the global on purpose. */
function isInjected(call: Call): boolean {
  const isLocal = call.expr.kind === "call" && call.expr.callee.kind === "local";
  const { path, text } = call.holder.file.source;
  const isHanded = SVELTEKIT_FILES.test(path) || (isLocal && /typeof (window\.|globalThis\.)?fetch\b/.test(text));
  return isHanded && call.callee().every(({ kind }) => kind === "unknown" || kind === "library");
}

function methodIn(options: Value, call: Call): Value {
  return property(options, "method", call);
}
