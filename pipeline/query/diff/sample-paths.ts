import type { Diff } from "../../../schemas/answers/diff.ts";
import type { Assessed } from "./assess-edits.ts";
import { walkUp } from "./find-affected.ts";
import type { Target } from "./gather-impact.ts";

const CHANGES = 4;
const BRANCHES = 3;

/** Screen, route and change, for a diagram. A hop's confidence is that of the way from it to the next. */
export function samplePaths(assessed: readonly Assessed[]): Diff["paths"] {
  const running = (targets: readonly Target[], list: Target["list"]): Target[] =>
    targets.filter((it) => it.list === list && it.how === "runs");
  const hopOf = ({ side, symbol, confidence }: Target): Diff["paths"][number][number] => ({
    ...side.symbols.node(symbol),
    confidence,
  });
  return assessed
    .filter(({ change }) => change.affects.routes.runs + change.affects.screens.runs > 0)
    .slice(0, CHANGES)
    .flatMap(({ change: { id, kind, name, repo, path, line, test }, targets }) => {
      const end = { id, kind, name, repo, path, line, test, confidence: "exact" as const };
      const routes = running(targets, "routes").slice(0, BRANCHES);
      if (routes.length === 0)
        return running(targets, "screens")
          .slice(0, BRANCHES)
          .map((screen) => [hopOf(screen), end]);
      return routes.flatMap((route) => {
        const { side } = route;
        const screens = walkUp(side, [route.symbol], "runs")
          .filter(({ symbol }) => side.symbols.kind[symbol] === "screen" && !side.symbols.is_test[symbol])
          .slice(0, BRANCHES);
        if (screens.length === 0) return [[hopOf(route), end]];
        return screens.map((screen) => [hopOf({ ...screen, side, list: "screens" }), hopOf(route), end]);
      });
    });
}
