import { type Verdict, WhyLiveAnswer, WhyLiveInput } from "../../schemas/answers/why-live.ts";
import type { LivenessRow } from "../../schemas/tables.ts";
import { cell } from "../graph/cell.ts";
import { hasKnownRoots } from "../graph/has-known-roots.ts";
import { remember } from "../snapshot/remember.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { resolveAnchor } from "./anchor/resolve-anchor.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { loadGraph } from "./load-graph.ts";
import { loadEmitted } from "./log-source-seen.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { readEvidence } from "./read-evidence.ts";

const UNUSED_RULES = new Set(["orphan", "unused_procedure", "unused_table"]);

export const whyLive: Query<WhyLiveInput, WhyLiveAnswer> = {
  name: "why_live",
  description:
    "Give the shortest path from a root to an anchor, or say that there is none. " +
    "Use it before deleting code, or when something that looks dead is not reported as an orphan.",
  example: { anchor: "OrderService.Find" },
  input: WhyLiveInput,
  output: WhyLiveAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const [{ symbols }, { named }] = await Promise.all([
      loadGraph(snapshot),
      resolveAnchor(snapshot, input.anchor, input.repo),
    ]);
    const steps = await loadSteps(snapshot);
    const dead = named.filter((symbol) => steps.get(symbol)?.reached_from !== "root");
    return {
      ...shown.header(named.length),
      symbols: await Promise.all(shown.of(named).map((symbol) => verdictOn(symbol, snapshot))),
      ...(await findGaps(snapshot, shown, dead.length > 0 ? couldReach(symbols, dead) : () => false)),
    };
  },
};

/** The build stores the walk that decided liveness, so that this answer and the findings cannot disagree. */
const loadSteps = remember(
  async (snapshot: Snapshot): Promise<ReadonlyMap<number, LivenessRow>> =>
    new Map((await snapshot.rows("liveness")).map((row) => [row.symbol, row])),
  new WeakMap(),
);

async function verdictOn(symbol: number, snapshot: Snapshot): Promise<Verdict> {
  const [{ symbols, edges }, steps, { root }, findings] = await Promise.all([
    loadGraph(snapshot),
    loadSteps(snapshot),
    snapshot.columns("symbols", ["root"]),
    snapshot.columns("findings", ["rule", "symbol", "message"]),
  ]);
  const path: LivenessRow[] = [];
  for (let step = steps.get(symbol); step; step = steps.get(step.previous ?? -1)) path.unshift(step);
  const walked = path.flatMap(({ edge }) => edge ?? []);
  const places = await readEvidence(snapshot, walked, (rows) => rows.slice(0, 1));
  const around = new Set([symbol]);
  for (const each of around) around.add(symbols.parent[each] ?? each);
  const reported = Array.from(findings.rule).findIndex(
    (rule, row) => UNUSED_RULES.has(rule) && around.has(cell(findings.symbol, row)),
  );
  const isLive = path.at(-1)?.reached_from === "root";
  const hasRun = !snapshot.manifest.stages.some(({ name, status }) => name === "reachability" && status !== "ok");
  const files = await snapshot.rows("files", [cell(symbols.file, symbol)]);
  const isKnown = hasRun && files.every(hasKnownRoots);
  const [start] = path;
  const isLogged = (await loadEmitted(snapshot))?.some((row) => row.symbol === start?.symbol);
  return {
    ...symbols.node(symbol),
    status: isLive ? "live" : !isKnown ? "unknown" : start ? "tests_only" : "unreached",
    // The only starts that no plugin marks are code seen in a log, and the database objects of libraries.
    root: start && isLive ? (root[start.symbol] ?? (isLogged ? "log" : "framework")) : null,
    steps: path.map(({ symbol: step, link, edge }) => ({
      ...symbols.node(step),
      link,
      relation: edge === null ? null : cell(edges.relation, edge),
      confidence: edge === null ? "exact" : cell(edges.confidence, edge),
      at: edge === null ? null : (places[walked.indexOf(edge)]?.evidence[0] ?? null),
    })),
    finding: findings.message[reported] ?? null,
  };
}
