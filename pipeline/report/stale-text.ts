import type { StaleRepo } from "../../schemas/freshness.ts";
import { counted } from "./phrases.ts";

const REASONS: Readonly<Record<StaleRepo["reason"], string>> = {
  fetch_failed: "the nightly run cannot reach it",
  not_refreshed: "run `throughline nightly` or `throughline pull`",
};

export function staleText({ repo, fetchedAt, days, reason }: StaleRepo): string {
  const age = days === 0 ? "" : `, ${counted(days, "day")} ago`;
  return `${repo} was last fetched on ${fetchedAt.slice(0, 10)}${age}: ${REASONS[reason]}`;
}
