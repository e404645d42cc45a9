import type { Estate } from "../../schemas/estate.ts";
import { holdSnapshot } from "../nightly/hold-snapshot.ts";
import { readLatest } from "../publish/read-latest.ts";
import { missingFrom } from "../query/missing-from.ts";
import { findKeptGraph } from "../reuse/kept-graphs.ts";
import { snapshotOfColumns } from "../reuse/snapshot-of-columns.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/**
 * The graph of these inputs, if a build or a diff has left it in the cache or the output folder. Another commit may
 * have had the same contents, so it is named and dated as if it had been analysed now.
 */
export async function knownSide(
  graphInputs: string,
  estate: Estate,
  { outFolder, cacheFolder }: Pick<EstateRequest, "outFolder" | "cacheFolder">,
): Promise<Snapshot | undefined> {
  const repos = estate.repos.map(({ name, commit }) => ({ name, commit }));
  const kept = await findKeptGraph(cacheFolder, graphInputs);
  if (kept) return snapshotOfColumns(graphInputs, { ...kept.facts, repos }, kept.read);

  const latest = await readLatest(outFolder);
  const published = latest?.run.graphInputs === graphInputs ? await holdSnapshot(outFolder, latest.digest) : undefined;
  if (!published || missingFrom(published).length > 0) return undefined;
  return { ...published, digest: graphInputs, manifest: { ...published.manifest, repos } };
}
