import { Latest } from "../../schemas/manifest.ts";
import { UserError } from "../../schemas/user-error.ts";
import { openSnapshot } from "./open-snapshot.ts";
import type { ReadBytes, Snapshot } from "./snapshot.ts";
import { parseVersioned, retired } from "./verify.ts";

/** The published snapshot. `read` takes paths inside the output folder, which messages call `place`. */
export async function openLatest(read: ReadBytes, place: string): Promise<Snapshot & Pick<Latest, "run">> {
  const bytes = await read("latest.json").catch((error: unknown) => {
    const code = error instanceof Error && "code" in error ? String(error.code) : "ENOENT";
    if (code !== "ENOENT" && code !== "ENOTDIR") {
      throw new UserError(`latest.json in ${place} cannot be read (${code}).`, "Check the folder and its permissions.");
    }
    throw noSnapshot(place);
  });
  const { digest, run } = parseVersioned("latest.json", bytes, Latest);
  const inside: ReadBytes = (path) => read(`snapshots/${digest}/${path}`);

  async function isRetired(): Promise<boolean> {
    const [record, manifest] = await Promise.allSettled([read("latest.json"), inside("manifest.json")]);
    if (record.status === "rejected" || manifest.status === "fulfilled") return false;
    return !new TextDecoder().decode(record.value).includes(digest);
  }

  const readOrExplain: ReadBytes = (path) =>
    inside(path).catch(async (error: unknown) => Promise.reject((await isRetired()) ? retired(digest) : error));
  return { ...(await openSnapshot(readOrExplain, digest, run.withheld)), run };
}

export function noSnapshot(place: string): UserError {
  return new UserError(
    `There is no snapshot in ${place}.`,
    "Run `throughline build DIR...` to make one, or give the folder that holds one with --out.",
  );
}
