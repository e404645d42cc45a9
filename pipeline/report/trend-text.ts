import type { Measures, TrendPoint } from "../../schemas/state.ts";
import { columns } from "./columns.ts";
import { number, section } from "./phrases.ts";

export const MEASURE_TITLES = ["Caller recall", "Requests", "Data calls", "Routes", "Procedures"];

export function trendText(trend: readonly TrendPoint[]): string[] {
  if (trend.length === 0) return [];
  const rows = trend.map((point, index) => [
    minuteOf(point.at),
    point.snapshot.slice(0, 12),
    ...measureCells(point, trend[index - 1]),
    point.degraded ? "degraded" : "",
  ]);
  return section(
    "Trend, with how many of each were joined:",
    columns([["UTC", "Snapshot", ...MEASURE_TITLES], ...rows]),
  );
}

/** One for each of `MEASURE_TITLES`. */
export function measureCells({ recall, coverage }: Measures, before: Measures | undefined): string[] {
  const mean = recall?.mean ?? null;
  const step = mean === null ? 0 : Number((mean - (before?.recall?.mean ?? mean)).toFixed(3));
  const change = step === 0 ? "" : ` (${step > 0 ? "+" : ""}${step.toFixed(3)})`;
  return [
    mean === null ? "none" : mean.toFixed(3) + change,
    ...[coverage.requests, coverage.data, coverage.routes, coverage.procedures].map(
      ({ found, total }) => `${number(found)}/${number(total)}`,
    ),
  ];
}

export function minuteOf(time: string): string {
  return time.slice(0, 16).replace("T", " ");
}
