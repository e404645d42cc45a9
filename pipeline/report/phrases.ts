import type { Node, Place } from "../../schemas/answers/answer.ts";
import type { Lane } from "../../schemas/answers/cross-stack-path.ts";
import type { Confidence } from "../../schemas/vocabulary.ts";

export const LANE_NAMES: Readonly<Record<Lane, string>> = {
  screen: "Screen",
  api: "API",
  code: "Code",
  sql: "SQL",
  table: "Table",
};

/** How the reader gives an argument: as a command's flag, or as a tool's field. */
export type Spell = (name: string, value?: string | true) => string;

export const asFlag: Spell = (name, value) => (typeof value === "string" ? `--${name} ${value}` : `--${name}`);
export const asField: Spell = (name, value) => `\`${name}${value === undefined ? "" : `: ${JSON.stringify(value)}`}\``;

export function number(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function plural(noun: string): string {
  return noun.endsWith("s") ? `${noun}es` : `${noun.replace(/y$/, "ie")}s`;
}

/** `12 calls, 3 reads` */
export function counts(byName: Readonly<Record<string, number>>): string {
  return Object.entries(byName)
    .map(([name, count]) => `${number(count)} ${name}`)
    .join(", ");
}

/** `a, b and c` */
export function joined(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** In the form that is an anchor. */
export function where({ repo, path, line }: Place): string {
  return `${repo}/${path}:${line}`;
}

export function headline(node: Node): string {
  return `${node.kind} ${node.name}  ${where(node)}`;
}

/** `exact` goes without saying. */
export function doubt(confidence: Confidence): string {
  return confidence === "exact" ? "" : confidence;
}

/** ` (a, b)`, or nothing where all are empty. */
export function aside(...notes: readonly string[]): string {
  const given = notes.filter(Boolean);
  return given.length > 0 ? ` (${given.join(", ")})` : "";
}

export function via(wrappers: readonly string[]): string {
  return wrappers.length > 0 ? `via ${wrappers.join(" > ")}` : "";
}

/** A blank line, a title and indented lines; nothing where there are no lines. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
}

export function more(total: number, shown: number): string[] {
  return total > shown ? [`and ${number(total - shown)} more`] : [];
}

/** A reason such as `no_such_route`, in words. */
export function phrase(reason: string): string {
  return /^\w+$/.test(reason) ? reason.replaceAll("_", " ") : reason;
}
