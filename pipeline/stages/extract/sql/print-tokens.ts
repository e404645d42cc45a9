import { hash } from "node:crypto";
import type { Token } from "../../../text/sql/tokenize.ts";

/** A type or a default value on one line, such as `DECIMAL(9,2)`. A string could be a secret, and is left out. */
export function printTokens(tokens: readonly Token[]): string {
  let text = "";
  for (const [at, token] of tokens.entries()) {
    if (at > 0 && token.kind !== "symbol" && tokens[at - 1]?.kind !== "symbol") text += " ";
    text += token.kind === "string" ? "'…'" : token.text;
  }
  return text;
}

/** Letter case and brackets are layout, except inside a string. */
export function hashTokens(tokens: readonly Token[]): string {
  const texts = tokens.map(({ kind, text }) => (kind === "string" ? `'${text}` : text.toLowerCase()));
  return hash("sha256", texts.join("\0")).slice(0, 16);
}
