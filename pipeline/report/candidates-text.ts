import type { AnchorError } from "../query/anchor/anchor-error.ts";
import { nodeLines } from "./node-lines.ts";
import { more } from "./phrases.ts";
import { printable } from "./printable.ts";

/** Why an anchor was refused, and what it may have meant. An id is always enough to choose one. */
export function candidatesText({ message, reason, candidates }: AnchorError, limit: number): string {
  const shown = candidates.slice(0, limit);
  const lines = nodeLines(shown).flatMap((line, index) =>
    reason === "ambiguous" ? [line, `  id: ${shown[index]?.id}`] : [line],
  );
  const list = [...lines, ...more(candidates.length, shown.length)].map((line) => `  ${line}`);
  return [message, ...list].map(printable).join("\n");
}
