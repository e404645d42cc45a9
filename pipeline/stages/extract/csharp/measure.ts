import { hash } from "node:crypto";
import type { Metrics } from "../../../../schemas/bound.ts";
import { lastAtOrBefore } from "./locate-offsets.ts";
import type { Node } from "./syntax/node.ts";
import type { Tokens } from "./syntax/tokens.ts";

/** Hashes and counts the tokens of some nodes, leaving out the declarations nested in them. */
export function measure({ types, texts, starts }: Tokens, nodes: readonly Node[]): { hash: string; metrics: Metrics } {
  const metrics = { branches: 0, loops: 0, catches: 0 };
  let text = "";
  function add(start: number, end: number): void {
    let index = lastAtOrBefore(starts, start - 1);
    if ((starts[index] ?? 0) < start) index++;
    for (; index < starts.length && (starts[index] ?? 0) < end; index++) {
      const type = types[index];
      if (type === "if" || type === "conditional" || type === "case" || type === "case_arrow") metrics.branches++;
      else if (type === "for" || type === "foreach" || type === "while") metrics.loops++;
      else if (type === "catch") metrics.catches++;
      // A list's last comma is layout.
      else if (type === "end" || (type === "," && types[index + 1] === "}")) continue;
      text += `${texts[index]} `;
    }
  }
  for (const node of nodes) {
    const last = node.children.at(-1);
    add(node.start, last?.type === "members" ? last.start : node.end);
  }
  return { hash: hashText(text), metrics };
}

export function hashText(text: string): string {
  return hash("sha256", text).slice(0, 16);
}
