import type { SourceFile } from "../../../../schemas/estate.ts";
import type { GapRow } from "../../../../schemas/tables.ts";
import { maskSecrets } from "../../../sources/mask-secrets.ts";

/** Long, or with both digits and letters. Words are left alone, which spares most estates the search. */
const KEY_LIKE = /[\w-]{24,}|(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{8,}/gi;

/** A URL that was put together from constants no longer shows that a part of it is a secret. The source does. */
export function maskGaps(gaps: readonly GapRow[], files: readonly SourceFile[]): readonly GapRow[] {
  const suspects = new Set(gaps.flatMap(({ kind, name }) => (kind === "request" && name.match(KEY_LIKE)) || []));
  if (suspects.size === 0) return gaps;
  const anySuspect = new RegExp([...suspects].toSorted((a, b) => b.length - a.length).join("|"), "g");
  const secrets = new Set<string>();
  for (const { text, role } of files) {
    const found = role === "config" ? [] : [...text.matchAll(anySuspect)];
    const masked = found.length > 0 ? maskSecrets(text) : text;
    for (const { 0: part, index } of found) if (!masked.startsWith(part, index)) secrets.add(part);
  }
  const mask = (text: string): string => text.replace(anySuspect, (part) => (secrets.has(part) ? "***" : part));
  return gaps.map((gap) =>
    gap.kind === "request" ? { ...gap, name: mask(gap.name), fix: gap.fix && mask(gap.fix) } : gap,
  );
}
