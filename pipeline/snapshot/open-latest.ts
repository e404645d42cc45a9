import { Latest } from "../../schemas/manifest.ts";
import { UserError } from "../../schemas/user-error.ts";
import { openSnapshot } from "./open-snapshot.ts";
import type { ReadBytes, Snapshot } from "./snapshot.ts";
import { parseVersioned } from "./verify.ts";

/** The published snapshot. `read` takes paths inside the output folder, which messages call `place`. */
export async function openLatest(read: ReadBytes, place: string): Promise<Snapshot & Pick<Latest, "run">> {
  const bytes = await read("latest.json").catch((error: unknown) => {
    const code = error instanceof Error && "code" in error ? String(error.code) : "ENOENT";
    if (code !== "ENOENT" && code !== "ENOTDIR") {
      throw new UserError(`latest.json in ${place} cannot be read (${code}).`, "Check the folder and its permissions.");
    }
    throw new UserError(
      `There is no snapshot in ${place}.`,
      "Run `throughline build DIR...` to make one, or give the folder that holds one with --out.",
    );
  });
  const { digest, run } = parseVersioned("latest.json", bytes, Latest);
  return { ...(await openSnapshot((path) => read(`snapshots/${digest}/${path}`), digest, run.withheld)), run };
}
