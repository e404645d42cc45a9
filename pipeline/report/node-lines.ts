import type { Node } from "../../schemas/answers/answer.ts";
import { columns } from "./columns.ts";
import { where } from "./phrases.ts";

export function nodeLines(nodes: readonly Node[]): string[] {
  return columns(nodes.map((node) => [node.kind, node.name, where(node)]));
}
