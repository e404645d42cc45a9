import type { Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Node, Source } from "./node.ts";

/** Expressions, statements and patterns hold each other, so their readers recur through this. */
export interface Reader extends Source {
  readonly read: (node: Node | undefined) => Syntax;
}

export const NOTHING: Syntax = { kind: "other", items: [] };
