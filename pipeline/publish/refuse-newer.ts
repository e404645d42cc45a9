import { readFile } from "node:fs/promises";
import { SNAPSHOT_FORMAT } from "../../schemas/manifest.ts";
import { UserError } from "../../schemas/user-error.ts";

/** The format of a JSON file that a later release wrote. Undefined for any other, be it missing or damaged. */
export async function newerFormatOf(file: string): Promise<number | undefined> {
  try {
    const { format }: { format?: unknown } = JSON.parse(await readFile(file, "utf8"));
    return typeof format === "number" && format > SNAPSHOT_FORMAT ? format : undefined;
  } catch {
    return undefined;
  }
}

export async function refuseNewer(file: string): Promise<void> {
  const format = await newerFormatOf(file);
  if (format === undefined) return;
  throw new UserError(
    `${file} has format ${format}, and this throughline writes format ${SNAPSHOT_FORMAT}, so it was left as it is.`,
    "Upgrade throughline.",
  );
}
