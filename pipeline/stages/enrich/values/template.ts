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
  const [last, next] = [first.at(-1), second[0]];
  if (first.length + second.length > MAX_PARTS || lengthOf(first) + lengthOf(second) > MAX_LENGTH) {
    // One long literal is no growth.
    if (first.length === 0) return second;
    return typeof last === "string" && second.length > 0 ? [...first, { label: "", open: false }] : first;
  }
  if (typeof last !== "string" || typeof next !== "string") return [...first, ...second];
  return [...first.slice(0, -1), last + next, ...second.slice(1)];
}

function lengthOf(template: Template): number {
  return template.reduce((sum, part) => sum + (typeof part === "string" ? part.length : 0), 0);
}

export function templateText(template: Template, hole: string = HOLE): string {
  return template.map((part) => (typeof part === "string" ? part : hole)).join("");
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
