// ofetch, and Nuxt's functions on top of it.
import {
  type Atom,
  type Call,
  type Code,
  type Effect,
  orElse,
  type Plugin,
  property,
  type Value,
} from "../../plugin.ts";
import { request, underBase, writtenOption } from "./addresses.ts";
import { storedCallees } from "./member-call.ts";
import { isScript, mentions } from "./mentions.ts";

const NAMES = ["$fetch", "ofetch", "useFetch", "useLazyFetch"];
const LIBRARIES = /^(global|ofetch|ohmyfetch|#app|#imports|nuxt\/app|@vueuse\/core)$/;

export const ofetch: Plugin = {
  name: "ofetch",
  sinks(code) {
    if (!mentions(code, /\$fetch|\bofetch|use(Lazy)?Fetch/)) return [];
    const stored = mentions(code, /(\$|\bo)fetch\.create/) ? storedCallees(code) : [];
    return [{ names: [...new Set([...NAMES, ...stored])], read: (call) => read(code, call) }];
  },
};

function read(code: Code, call: Call): Effect[] {
  if (call.expr.kind !== "call" || !isScript(call.holder.file)) return [];
  return call
    .callee()
    .flatMap(basesOf)
    .map((base) => {
      const url = call.arg(0).flatMap((it) => (it.kind === "lambda" ? code.resultOf([it]) : [it]));
      const own = writtenOption(call.arg(1), "baseURL", call);
      return request(property(call.arg(1), "method", call), underBase(orElse(own, base), url));
    });
}

function basesOf(atom: Atom): Value[] {
  if (atom.kind !== "library") return [];
  const { name, call, on, library = "" } = atom;
  if (!call) return NAMES.includes(name) && LIBRARIES.test(library) ? [[]] : [];
  const parents = name === "create" ? (on?.() ?? []).flatMap(basesOf) : [];
  return parents.map((parent) => orElse(writtenOption(call.arg(0), "baseURL", call), parent));
}
