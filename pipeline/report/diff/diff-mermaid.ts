import type { Diff } from "../../../schemas/answers/diff.ts";
import { label } from "../paths-mermaid.ts";
import { clipped } from "./inert-text.ts";

const MOST_NODES = 16;
const LONGEST_NAME = 60;

/** A fenced flowchart of the sample paths; nothing where there are none. */
export function diffMermaid({ paths }: Diff): string[] {
  const keys = new Map<string, string>();
  const [boxes, links, changed] = [[] as string[], new Set<string>(), new Set<string>()];
  for (const path of paths) {
    if (keys.size + path.filter(({ id }) => !keys.has(id)).length > MOST_NODES) continue;
    for (const [index, { id, kind, name }] of path.entries()) {
      const key = keys.get(id) ?? `n${keys.size + 1}`;
      const text = label([clipped(name, LONGEST_NAME)]);
      if (!keys.has(id)) boxes.push(`  ${key}${kind === "screen" ? `([${text}])` : `[${text}]`}`);
      keys.set(id, key);
      const before = path[index - 1];
      if (before) links.add(`  ${keys.get(before.id)} ${before.confidence === "possible" ? "-.->" : "-->"} ${key}`);
      if (index === path.length - 1) changed.add(`  style ${key} stroke-width:3px`);
    }
  }
  return links.size === 0 ? [] : ["```mermaid", "flowchart LR", ...boxes, ...links, ...changed, "```"];
}
