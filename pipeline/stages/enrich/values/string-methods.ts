import { asText, concat, onlyWhen, stringsOf, union } from "./alternatives.ts";
import { mapText, MAX_PARTS, type Template } from "./template.ts";
import { type Call, text, type Value } from "./value.ts";

export function argumentsOf(call: Call, from: number = 0): Value[] {
  return Array.from({ length: Math.max(0, call.argCount - from) }, (_, index) => call.arg(from + index));
}

function edit(value: Value, change: (template: Template) => Template): Value {
  return union(asText(value).map((atom) => [{ ...atom, template: change(atom.template) }]));
}

function trim(call: Call, start: boolean, end: boolean): Value {
  const characters = call.argCount > 0 ? argumentsOf(call).flatMap(stringsOf).join("") : " \t\n";
  return edit(call.receiver(), (template) =>
    mapText(template, (part, index) => {
      let [from, to] = [0, part.length];
      while (start && index === 0 && from < to && characters.includes(part.charAt(from))) from += 1;
      while (end && index === template.length - 1 && to > from && characters.includes(part.charAt(to - 1))) to -= 1;
      return part.slice(from, to);
    }),
  );
}

/** Puts values in the place of what `split` cuts out of the known text: it returns text and values in turn. */
function splice(value: Value, split: (part: string) => Value[]): Value {
  return union(
    asText(value).map(({ template, when }) => {
      const pieces = template.flatMap((part): Value[] =>
        typeof part === "string" ? split(part) : [[{ kind: "text", template: [part] }]],
      );
      // An empty value stands for a hole.
      return onlyWhen(concat(pieces.length > MAX_PARTS ? [...pieces.slice(0, MAX_PARTS), []] : pieces), when);
    }),
  );
}

export function joinWith(items: readonly Value[], separator: Value): Value[] {
  return items.flatMap((item, index) => (index > 0 ? [separator, item] : [item]));
}

function replace(call: Call): Value {
  const [pattern] = stringsOf(call.arg(0));
  // A regular expression here tidies slashes or escapes, and leaves the target as it is.
  if (!pattern) return call.receiver();
  return splice(call.receiver(), (part) => joinWith(part.split(pattern, MAX_PARTS).map(text), call.arg(1)));
}

/** .NET composite formatting: `{0}`, with an optional alignment or format, and doubled braces. */
export function format(pattern: Value, args: readonly Value[]): Value {
  return splice(pattern, (part) =>
    part.split(/(\{\{|\}\}|\{\d+[^{}]*\})/).map((piece, index) => {
      if (index % 2 === 0) return text(piece);
      return piece.length === 2 ? text(piece.charAt(0)) : (args[Number.parseInt(piece.slice(1), 10)] ?? []);
    }),
  );
}

const lower = (call: Call): Value =>
  edit(call.receiver(), (template) => mapText(template, (part) => part.toLowerCase()));
const upper = (call: Call): Value =>
  edit(call.receiver(), (template) => mapText(template, (part) => part.toUpperCase()));
const appended = (call: Call): Value => concat([call.receiver(), ...argumentsOf(call)]);

/** Methods of strings and string builders, by their name in lower case. */
export const STRING_METHODS: ReadonlyMap<string, (call: Call) => Value> = new Map([
  ["tolowercase", lower],
  ["tolower", lower],
  ["tolowerinvariant", lower],
  ["touppercase", upper],
  ["toupper", upper],
  ["toupperinvariant", upper],
  ["trim", (call) => trim(call, true, true)],
  ["trimstart", (call) => trim(call, true, false)],
  ["trimend", (call) => trim(call, false, true)],
  ["replace", replace],
  ["replaceall", replace],
  ["concat", appended],
  ["append", appended],
  ["appendline", (call) => concat([appended(call), text("\n")])],
  ["appendformat", (call) => concat([call.receiver(), format(call.arg(0), argumentsOf(call, 1))])],
]);
