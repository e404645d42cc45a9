import type { EdgeRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import type { Finding, RuleContext } from "./rule.ts";

const MIN_SCREENS = 3;
/** Of the screens that reach any table. */
const MIN_SHARE = 0.1;
const MOST = 20;

/** The symbols that join the most pairs of a screen and a table. */
export function hotPaths({ symbols, outgoing, incoming, isOwn }: RuleContext): Finding[] {
  const isFollowed = ({ runs, confidence }: EdgeRow): boolean => runs && confidence !== "possible";
  const below = (symbol: number): number[] =>
    outgoing(symbol)
      .filter(isFollowed)
      .map((it) => it.target);
  const above = (symbol: number): number[] =>
    incoming(symbol)
      .filter(isFollowed)
      .map((it) => it.source);
  const all = (kind: string): number[] =>
    symbols.filter((it) => it.kind === kind && !it.is_test).map((it) => it.symbol);

  // Each screen and table is then walked only through what lies between the two.
  const behindScreens = reached(all("screen"), below);
  const between = reached(
    all("table").filter((table) => behindScreens.has(table)),
    (symbol) => above(symbol).filter((source) => behindScreens.has(source)),
  );
  const within = (next: (symbol: number) => number[]): ((symbol: number) => number[]) => {
    const lists = new Map([...between].map((symbol) => [symbol, next(symbol).filter((it) => between.has(it))]));
    return (symbol) => lists.get(symbol) ?? [];
  };
  const [down, up] = [within(below), within(above)];
  const starts = all("screen").filter((screen) => between.has(screen));
  const screens = countReaching(starts, down);
  const tables = countReaching(all("table"), up);
  const screensAt = (symbol: number): number => screens.get(symbol) ?? 0;
  const pairsAt = (symbol: number): number => screensAt(symbol) * (tables.get(symbol) ?? 0);

  const isCandidate = (symbol: number): boolean =>
    screensAt(symbol) >= Math.max(MIN_SCREENS, starts.length * MIN_SHARE) &&
    cell(symbols, symbol).kind !== "table" &&
    // A layout or a shared dialog stands at the start of its paths, and says nothing of where they meet.
    cell(symbols, symbol).layer !== "ui" &&
    isOwn(symbol);
  // A chain is one finding, at the step where its screens meet.
  const isHead = (symbol: number): boolean =>
    !up(symbol).some(
      (source) =>
        screensAt(source) === screensAt(symbol) &&
        isCandidate(source) &&
        (source < symbol || !reached([symbol], down).has(source)),
    );
  return [...between]
    .filter((symbol) => isCandidate(symbol) && isHead(symbol))
    .toSorted((a, b) => pairsAt(b) - pairsAt(a) || a - b)
    .slice(0, MOST)
    .map((symbol) => ({
      fingerprint: `hot_path ${cell(symbols, symbol).id}`,
      rule: "hot_path",
      severity: "info",
      symbol,
      confidence: "inferred",
      message: `Many paths from screens to tables pass through ${cell(symbols, symbol).name}.`,
    }));
}

function reached(starts: readonly number[], next: (symbol: number) => readonly number[]): Set<number> {
  const seen = new Set(starts);
  for (const symbol of seen) for (const other of next(symbol)) seen.add(other);
  return seen;
}

/** For each symbol, how many of the starts reach it. */
function countReaching(starts: readonly number[], next: (symbol: number) => readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const start of starts) {
    for (const symbol of reached([start], next)) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  }
  return counts;
}
