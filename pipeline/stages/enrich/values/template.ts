import { HOLE } from "../../../text/sql/tokenize.ts";

/** A part of a string that the code does not fix. */
export interface Hole {
  /** The name that it has in the code. */
  readonly label: string;
  /** A caller could still fill it. */
  readonly open: boolean;
}

export type Template = readonly (string | Hole)[];

/** Stands for a hole where a template is written as one string. The SQL scanner reads it as a letter. */
export { HOLE };

// Long enough for any real statement, and short enough that doubling in a loop stays harmless.
const MAX_LENGTH = 40_000;
export const MAX_PARTS = 400;

/** What would pass a limit becomes one hole. */
export function joinTemplates(first: Template, second: Template): Template {
  if (first.length === 0) return second;
  if (second.length === 0) return first;
  if (first.length + second.length > MAX_PARTS || lengthOf(first) + lengthOf(second) > MAX_LENGTH) return cut(first);
  const last = first[first.length - 1];
  const next = second[0];
  if (typeof last !== "string" || typeof next !== "string") return first.concat(second);
  const joined = first.concat(second.slice(1));
  joined[first.length - 1] = last + next;
  return joined;
}

/** A hole stands for what is left out. */
export function cut(template: Template): Template {
  return typeof template.at(-1) === "object" ? template : [...template, { label: "", open: false }];
}

export function lengthOf(template: Template): number {
  let length = 0;
  for (const part of template) length += typeof part === "string" ? part.length : 1;
  return length;
}

export function templateText(template: Template, hole: string = HOLE): string {
  let written = "";
  for (const part of template) written += typeof part === "string" ? part : hole;
  return written;
}

export function holesOf(template: Template): Hole[] {
  return template.filter((part) => typeof part !== "string");
}

export function isOpen(template: Template): boolean {
  return holesOf(template).some((hole) => hole.open);
}

export function mapText(template: Template, change: (text: string, index: number) => string): Template {
  return template
    .map((part, index) => (typeof part === "string" ? change(part, index) : part))
    .filter((part) => part !== "");
}
