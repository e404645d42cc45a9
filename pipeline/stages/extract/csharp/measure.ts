import { createHash } from "node:crypto";
import type { Metrics } from "../../../../schemas/bound.ts";
import { type Node, type Source, textOf } from "./node.ts";

const COUNTED: ReadonlyMap<string, keyof Metrics> = new Map([
  ["if_statement", "branches"],
  ["conditional_expression", "branches"],
  ["case", "branches"],
  ["switch_expression_arm", "branches"],
  ["for_statement", "loops"],
  ["foreach_statement", "loops"],
  ["while_statement", "loops"],
  ["do_statement", "loops"],
  ["catch_clause", "catches"],
]);
const NESTED = new Set(["declaration_list", "enum_member_declaration_list"]);
/** Their children leave some of their text out. */
const WHOLE = new Set(["raw_string_literal", "interpolation_format_clause"]);

/** Hashes and counts the tokens of some nodes, leaving out the declarations nested in them. */
export function measure(source: Source, nodes: readonly Node[]): { hash: string; metrics: Metrics } {
  const metrics = { branches: 0, loops: 0, catches: 0 };
  let tokens = "";
  function visit(node: Node): void {
    const counter = COUNTED.get(node.type);
    if (counter) metrics[counter]++;
    if (node.children.length === 0 || WHOLE.has(node.type)) tokens += `${textOf(source, node)} `;
    else if (!NESTED.has(node.type)) node.children.filter(isSignificant).forEach(visit);
  }
  nodes.forEach(visit);
  return { hash: hashText(tokens), metrics };
}

/** A list's last comma is layout. */
function isSignificant({ type }: Node, index: number, siblings: readonly Node[]): boolean {
  return type !== "," || siblings[index + 1]?.type !== "}";
}

export function hashText(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
