import type { At } from "../../../../schemas/csharp-facts.ts";

/** A copy of a tree-sitter node, because each read of the original crosses into WebAssembly. */
export interface Node {
  readonly type: string;
  readonly field: string | null;
  /** A keyword or punctuation is its `type`, and has no extent. */
  readonly isToken: boolean;
  readonly start: number;
  readonly end: number;
  readonly children: Node[];
}

export interface Source {
  readonly text: string;
  /** The position in the user's file, which for Razor is not the parsed text. */
  readonly locate: (offset: number) => At;
}

export function field(node: Node, name: string): Node | undefined {
  return node.children.find((it) => it.field === name);
}

export function child(node: Node | undefined, type: string): Node | undefined {
  return node?.children.find((it) => it.type === type);
}

export function childrenOf(node: Node | undefined, type: string): Node[] {
  return node?.children.filter((it) => it.type === type) ?? [];
}

export function operands(node: Node | undefined): Node[] {
  return node?.children.filter((it) => !it.isToken) ?? [];
}

/** What follows a token, such as the value after `=`. */
export function after(node: Node, token: string): Node | undefined {
  const index = node.children.findIndex((it) => it.type === token);
  return index < 0 ? undefined : node.children[index + 1];
}

export function textOf(source: Source, node: Node | undefined): string {
  if (!node) return "";
  return node.isToken ? node.type : source.text.slice(node.start, node.end);
}

export function identifierOf(source: Source, node: Node | undefined): string {
  const text = textOf(source, node);
  return text.startsWith("@") ? text.slice(1) : text;
}

export function modifiersOf(source: Source, node: Node): string[] {
  return childrenOf(node, "modifier").map((it) => textOf(source, it));
}
