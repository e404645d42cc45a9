import { UserError } from "../../schemas/user-error.ts";
import { runGitForBytes } from "./run-git.ts";

export interface Blob {
  readonly size: number;
  /** Left out above the limit. */
  readonly bytes?: Buffer;
}

const BATCH_BYTES = 128 * 1024 * 1024;

/** Reads objects by id, as they are stored: none of the repository's filters runs. */
export async function readBlobs(folder: string, ids: readonly string[], maxBytes: number): Promise<Map<string, Blob>> {
  const ask = async (mode: string, batch: readonly string[]): Promise<Buffer> => {
    const result = await runGitForBytes(folder, ["cat-file", mode], { input: batch.map((id) => `${id}\n`).join("") });
    if (result.ok) return result.output;
    throw lacksFiles(folder);
  };

  const blobs = new Map<string, Blob>();
  const batches: string[][] = [];
  let room = 0;
  for (const line of (await ask("--batch-check", [...new Set(ids)])).toString().split("\n").filter(Boolean)) {
    const [id = "", type, length] = line.split(" ");
    if (type !== "blob") throw lacksFiles(folder);
    const size = Number(length);
    blobs.set(id, { size });
    if (size > maxBytes) continue;
    if (size >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    room -= size;
    batches.at(-1)?.push(id);
  }
  for (const batch of batches) {
    const output = await ask("--batch", batch);
    let at = 0;
    for (const id of batch) {
      const size = blobs.get(id)?.size ?? 0;
      const start = output.indexOf("\n", at) + 1;
      blobs.set(id, { size, bytes: output.subarray(start, start + size) });
      at = start + size + 1;
    }
  }
  return blobs;
}

export function lacksFiles(folder: string): UserError {
  return new UserError(
    `The clone at ${folder} lacks files of the commit to compare with, as a partial clone does.`,
    "Clone it without `--filter`; for actions/checkout, leave out `filter` and `sparse-checkout`.",
  );
}
