import type { At, Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Node } from "./syntax/node.ts";
import type { Tokens } from "./syntax/tokens.ts";

export interface Source {
  readonly text: string;
  /** The position in the user's file, which for Razor is not the parsed text. */
  readonly locate: (offset: number) => At;
}

export interface Reader extends Source {
  readonly tokens: Tokens;
  /** Expressions, statements and patterns hold each other, so their readers recur through this. */
  readonly read: (node: Node | undefined) => Syntax;
}

export const NOTHING: Syntax = { kind: "other", items: [] };
