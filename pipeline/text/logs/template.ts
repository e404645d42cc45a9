// A template is stored as text in which `{}` or `{Name}` stands for a value, and a brace of its own is doubled.

/** Stands for a value while a template is put together. */
export const VALUE = "\uE000";

/** How a logger marks the places of values in its first argument. */
export type Syntax = "braces" | "printf" | "plain";

const MARKS: Readonly<Record<Syntax, RegExp>> = {
  braces: /\{\{|\}\}|\{[@$]?([\p{L}\d_.]{1,80})(?:[,:][^{}]{0,80})?\}|[{}\uE000]/gu,
  printf: /%[sdifjoOc%]|[{}\uE000]/g,
  plain: /[{}\uE000]/g,
};
const FIXED_MARKS: Readonly<Record<string, string>> = {
  "{": "{{",
  "}": "}}",
  "{{": "{{",
  "}}": "}}",
  "%%": "%",
  "%c": "",
};
const STORED_MARK = /\{\{|\}\}|\{[^{}]{0,80}\}/g;
// oxlint-disable-next-line no-control-regex
const COLOUR = /\u001B\[[\d;]{0,40}[A-Za-z]/g;
/** One sign of these says as much as a short word. */
const DENSE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

export function withoutColours(text: string): string {
  return text.includes("\u001B") ? text.replace(COLOUR, "") : text;
}

export function toTemplate(text: string, syntax: Syntax): string {
  return withoutColours(text)
    .replace(MARKS[syntax], (mark, name: unknown) => FIXED_MARKS[mark] ?? `{${typeof name === "string" ? name : ""}}`)
    .trim();
}

export function singleSpaced(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The text around the values, on the first line that says enough to be recognised; nothing if none does. */
export function fixedParts(template: string): string[] | undefined {
  return template
    .replace(STORED_MARK, (mark) => FIXED_MARKS[mark]?.charAt(0) ?? VALUE)
    .split(/[\r\n]+/)
    .map((line) =>
      singleSpaced(line)
        // A value may be empty, and so leave no space on its outer side.
        .replace(/^\uE000[ \uE000]*|(?: ?\uE000)+$|\uE000(?: ?\uE000)+/g, VALUE)
        .split(VALUE),
    )
    .find(saysEnough);
}

/** The more a template leaves open, the more it has to say. */
function saysEnough(parts: readonly string[]): boolean {
  const words =
    parts
      .join(" ")
      .replace(DENSE, "xxx ")
      .match(/\p{L}{2,}/gu) ?? [];
  const least = parts.length === 1 ? 8 : parts[0] === "" && parts.at(-1) === "" ? 14 : 10;
  return words.join("").length >= (words.length === 1 ? 20 : least);
}
