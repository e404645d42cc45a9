import type { Snapshot } from "../snapshot/snapshot.ts";

/** What a degraded snapshot lacks; nothing for a whole one. */
export function missingFrom({ manifest }: Snapshot): string[] {
  return manifest.stages
    .filter(({ status }) => status === "degraded" || status === "failed")
    .map(({ name, status, message }) => `${name}: ${message ?? status}`);
}
