import type { Answer, Paging } from "../../schemas/answers/answer.ts";
import { UserError } from "../../schemas/user-error.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { missingFrom } from "./missing-from.ts";

const FEW = 10;

export interface Page {
  readonly start: number;
  readonly end: number;
  readonly of: <Item>(items: readonly Item[]) => Item[];
  /** For a list beside the results, which has no pages: its first few, or all of it when there is no limit. */
  readonly few: <Item>(items: readonly Item[]) => Item[];
  /** The fields that every answer has, gaps aside. `longest` is for an answer that pages several lists together. */
  readonly header: (total: number, longest?: number) => Omit<Answer, "gaps" | "totalGaps">;
}

export function page(snapshot: Snapshot, { limit, cursor }: Paging): Page {
  // A cursor names its snapshot: in another one the same offset would skip or repeat results.
  const suffix = `-${snapshot.digest.slice(0, 6)}`;
  const offset = cursor?.endsWith(suffix) ? cursor.slice(0, -suffix.length) : "";
  if (cursor !== undefined && !/^\d{1,15}$/.test(offset)) {
    throw new UserError(`The cursor "${cursor}" is not from this snapshot.`, "Ask again without a cursor.");
  }
  const start = Number(offset);
  const end = limit === 0 ? Infinity : start + limit;
  const missing = missingFrom(snapshot);
  return {
    start,
    end,
    of: (items) => items.slice(start, end),
    few: (items) => items.slice(0, limit === 0 ? Infinity : FEW),
    header: (total, longest = total) => ({
      snapshot: snapshot.digest,
      degraded: missing.length > 0,
      missing,
      staleRepos: snapshot.staleRepos?.() ?? [],
      total,
      cursor: end < longest ? `${end}${suffix}` : null,
    }),
  };
}
