import { basename } from "node:path";
import { against, type Bench, build, buildName, emptyFolder, freshCopy, type Result, told } from "./bench.ts";
import { figuresOf, measure, type Sample } from "./measure.ts";

export const PLACEHOLDER = "{}";

/** CodeGraph is the usual peer, and would otherwise use the network and leave a daemon running. */
const PEER_ENVIRONMENT = {
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

/** Cold builds in turn with the peer, so that a machine's slow spell falls on both. A rebuild follows each of ours. */
export async function timeEstate(
  bench: Bench,
  estate: string,
  { peer, rebuild }: { readonly peer?: readonly string[]; readonly rebuild: boolean },
): Promise<Result> {
  const samples: Record<"cold" | "warm" | "peer", Sample[]> = { cold: [], warm: [], peer: [] };
  for (let run = 0; run < bench.runs; run++) {
    const out = emptyFolder(bench, "out");
    samples.cold.push(await build(bench, estate, out));
    if (rebuild) samples.warm.push(await build(bench, estate, out));
    if (!peer) continue;
    const copy = freshCopy(bench, estate);
    const command = peer.map((word) => word.replaceAll(PLACEHOLDER, () => copy));
    const { sample } = await measure(command, process.cwd(), { ...process.env, ...PEER_ENVIRONMENT });
    samples.peer.push(told(`peer ${basename(estate)}`, { ...sample, stages: {} }));
  }
  const cold = { name: buildName(bench), ...figuresOf(samples.cold) };
  const theirs = peer && { name: "peer", ...figuresOf(samples.peer) };
  const rows = theirs ? [theirs, against(cold, theirs)] : [cold];
  if (rebuild) rows.push(against({ name: "rebuild with no change", ...figuresOf(samples.warm) }, cold));
  return { scenario: rebuild ? "rebuild" : "cold", estate, rows };
}
