/**
 * The tree keeps no punctuation, and no node for what leaves only its operand, such as parentheses, `checked` and `!`.
 * The function that parses a form says what its children are.
 */
export interface Node {
  readonly type: string;
  /** A name without its `@`, an operator, a keyword or a literal as written. */
  readonly text: string;
  /** Its role, where the parent has optional parts. */
  field: Field | undefined;
  readonly start: number;
  readonly end: number;
  /** The levels below it. */
  readonly height: number;
  readonly children: readonly Node[];
}

export type Field = "name" | "type" | "parameters" | "body" | "value" | "interface" | "pattern" | "when";

export const NO_NODES: readonly Node[] = [];

export function field(node: Node, name: Field): Node | undefined {
  for (const it of node.children) if (it.field === name) return it;
  return undefined;
}

export function child(node: Node, type: string): Node | undefined {
  for (const it of node.children) if (it.type === type) return it;
  return undefined;
}

export function childrenOf(node: Node, type: string): Node[] {
  return node.children.filter((it) => it.type === type);
}

export function modifiersOf(node: Node): string[] {
  const modifiers: string[] = [];
  for (const it of node.children) if (it.type === "modifier") modifiers.push(it.text);
  return modifiers;
}
