import type { SqlName } from "../../../schemas/sql-facts.ts";
import { readName } from "./read-tokens.ts";
import { tokenize } from "./tokenize.ts";

/** The name that `text` holds, if it holds nothing else. */
export function parseSqlName(text: string): SqlName | undefined {
  const { tokens, unclosed } = tokenize(text, "any");
  const read = readName(tokens, 0);
  return !unclosed && read?.next === tokens.length ? read.name : undefined;
}
