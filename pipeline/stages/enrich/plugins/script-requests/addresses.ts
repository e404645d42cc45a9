// How script libraries put an address together.
import {
  asText,
  type Atom,
  type Call,
  concat,
  type Effect,
  isNull,
  orElse,
  property,
  templateText,
  text,
  union,
  type Value,
} from "../../plugin.ts";

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

export function isAbsolute(url: Value): boolean {
  return asText(url).every(({ template }) => /^([a-z]+:)?\/\//i.test(templateText(template)));
}

/** Unlike a browser, these libraries keep the base's path before a leading slash. */
export function underBase(base: Value, url: Value): Value {
  const bases = asText(base).filter(({ template }) => template.length > 0);
  if (bases.length === 0) return url;
  // A doubled slash at the start would read as a host.
  const heads = bases.flatMap((it) => (templateText(it.template) === "/" ? text("") : [it]));
  const joined = (atom: Atom): Value => concat([heads, text(writtenOf(atom).startsWith("/") ? "" : "/"), [atom]]);
  return union(asText(url).map((atom) => (isAbsolute([atom]) ? [atom] : joined(atom))));
}

function writtenOf(atom: Atom): string {
  return atom.kind === "text" ? templateText(atom.template) : "";
}

/** An option that the code spells out. Options of unknown origin hold headers far more often than a base. */
export function writtenOption(options: Value, name: string, call: Call): Value {
  const objects = options.filter(({ kind }) => kind === "object");
  const isSpelled = objects.some((it) => it.kind === "object" && it.names().includes(name));
  return isSpelled ? property(objects, name, call).filter((atom) => !isNull(atom)) : [];
}

/** `/pets/{id}`, which the library fills in from an object. */
export function withPlaceholders(url: Value): Value {
  return asText(url).map((atom) => ({
    ...atom,
    template: atom.template.flatMap((part) =>
      typeof part === "string"
        ? part
            .split(/\{([^{}/]+)\}/)
            .map((piece, index) => (index % 2 ? { label: piece, open: false } : piece))
            .filter((piece) => piece !== "")
        : [part],
    ),
  }));
}

export function request(method: Value, url: Value): Effect {
  return { kind: "request", method: orElse(method, text("GET")), url };
}

/** For arguments that are either an address or an object with a `url`. Each object keeps its own verb. */
export function describedRequests(given: Value, call: Call, base: Value, fallback: Value = []): Effect[] {
  return given.map((atom) => {
    if (atom.kind !== "object") return request(fallback, underBase(base, [atom]));
    const method = orElse(property([atom], "method", call), fallback);
    return request(method, underBase(base, property([atom], "url", call)));
  });
}
