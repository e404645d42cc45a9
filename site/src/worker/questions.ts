import { decodeMap } from "../../../pipeline/map/decode-map.ts";
import { mapHosts } from "../../../pipeline/map/map-hosts.ts";
import { resolveAnchor } from "../../../pipeline/query/anchor/resolve-anchor.ts";
import { loadSymbols } from "../../../pipeline/query/load-symbols.ts";
import { runQuery } from "../../../pipeline/query/registry.ts";
import type { Snapshot } from "../../../pipeline/snapshot/snapshot.ts";
import type { Node } from "../../../schemas/answers/answer.ts";
import type { OverviewAnswer } from "../../../schemas/answers/overview.ts";
import { GAPS_SENT, walkAnswer } from "./walk-answer.ts";
import { waysIn } from "./ways-in.ts";

/** What a page may ask: the command line's queries, and a few views of them that are too large to send whole. */
const LISTED = {
  overview,
  search: (snapshot: Snapshot, input: { text: string; limit: number }) => runQuery("search", input, { snapshot }),
  describe: (snapshot: Snapshot, input: { anchor: string; limit: number; source?: boolean }) =>
    runQuery("describe", input, { snapshot }),
  findings: (snapshot: Snapshot, input: { limit: number }) => runQuery("findings", input, { snapshot }),
  walk: walkAnswer,
  waysIn,
  map: (snapshot: Snapshot) => decodeMap(snapshot.bytes),
  idOf: async (snapshot: Snapshot, symbol: number) => (await loadSymbols(snapshot)).id[symbol]!,
  mapNode,
};

type InputOf<Given> = Given extends [Snapshot, infer Input] ? Input : null;

export type Question = keyof typeof LISTED;
export type Inputs = { [Name in Question]: InputOf<Parameters<(typeof LISTED)[Name]>> };
export type Outputs = { [Name in Question]: Awaited<ReturnType<(typeof LISTED)[Name]>> };

const QUESTIONS: { [Name in Question]: (snapshot: Snapshot, input: Inputs[Name]) => Promise<Outputs[Name]> } = LISTED;

export interface Asked<Name extends Question = Question> {
  readonly site: string;
  readonly name: Name;
  readonly input: Inputs[Name];
}

export interface Failure {
  readonly message: string;
  readonly fix: string;
  /** What an anchor may have meant. */
  readonly candidates?: readonly Node[];
}

export type Reply<Value> = { readonly value: Value } | { readonly failure: Failure };

export function answer<Name extends Question>(
  snapshot: Snapshot,
  { name, input }: Asked<Name>,
): Promise<Outputs[Name]> {
  return QUESTIONS[name](snapshot, input);
}

async function overview(snapshot: Snapshot): Promise<OverviewAnswer> {
  const whole = await runQuery("overview", { limit: 0 }, { snapshot });
  return { ...whole, gaps: whole.gaps.slice(0, GAPS_SENT) };
}

/** The dot that stands for an anchor: its own, its parent's, or for a file without one, its declaration's. */
async function mapNode(snapshot: Snapshot, anchor: string): Promise<number | null> {
  const [{ parent }, positions, { named }] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("positions", ["symbol"]),
    resolveAnchor(snapshot, anchor, undefined),
  ]);
  const hosts = mapHosts(
    Array.from(parent, (above) => ({ parent: above })),
    positions.symbol,
  );
  const symbol = named[0]!;
  return [hosts[symbol], hosts.find((_, child) => parent[child] === symbol)].find((node = -1) => node >= 0) ?? null;
}
