import { openHost } from "../../host/open-host.ts";
import { missingFrom } from "../../query/missing-from.ts";
import { printable } from "../../report/printable.ts";
import { staleText } from "../../report/stale-text.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

/** An export has no place for what an answer says of its snapshot, so that goes to standard error. */
export async function openWithCautions(out: string): Promise<Snapshot> {
  const { snapshot } = await openHost(out);
  for (const missing of missingFrom(snapshot)) process.stderr.write(`Degraded. ${printable(missing)}\n`);
  for (const repo of snapshot.staleRepos?.() ?? []) process.stderr.write(`Stale. ${printable(staleText(repo))}\n`);
  return snapshot;
}
