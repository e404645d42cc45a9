import { mkdir, readdir, rename, stat } from "node:fs/promises";
import { join } from "node:path";
import { STAGING } from "../../schemas/out-folder.ts";
import { discard } from "./discard.ts";
import { newerFormatOf } from "./refuse-newer.ts";

const DIGEST = /^[0-9a-f]{64}$/;

/** Moves old snapshots away in one step each, so that none is ever seen half deleted. A later release's stay. */
export async function retire(outFolder: string, current: string, keep: number): Promise<void> {
  const snapshots = join(outFolder, "snapshots");
  const scratch = join(outFolder, STAGING);
  const names = (await readdir(snapshots)).filter((name) => DIGEST.test(name) && name !== current);
  const dated = await Promise.all(
    names.map(async (name) => ({ name, time: (await stat(join(snapshots, name))).mtimeMs })),
  );
  const old = dated.toSorted((a, b) => b.time - a.time).slice(keep - 1);
  // The publish has succeeded. What Windows will not move while a reader has it open, the next build tries again.
  await Promise.allSettled(
    old.map(async ({ name }) => {
      if (await newerFormatOf(join(snapshots, name, "manifest.json"))) return;
      await mkdir(scratch, { recursive: true });
      await rename(join(snapshots, name), join(scratch, name));
    }),
  );
  await discard(scratch);
}
