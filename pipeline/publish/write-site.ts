import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PRIVATE_FILES } from "../../schemas/manifest.ts";
import { SITE_NEXT, SITE_PREVIOUS } from "../../schemas/out-folder.ts";
import { SITE_DATA, SiteData } from "../../schemas/site.ts";
import { UserError } from "../../schemas/user-error.ts";
import { flush } from "../state/flush.ts";
import { renamePatiently } from "../state/rename-patiently.ts";
import { hasLostLock, requireLock } from "../state/run-lock.ts";
import { writeFailure } from "../state/write-failure.ts";
import { discard } from "./discard.ts";
import { flushFolder } from "./flush-folder.ts";
import { requirePackaged, SHELL } from "./packaged.ts";
import { refuseNewer } from "./refuse-newer.ts";
import { siteData } from "./site-data.ts";
import { writeTwins } from "./write-twins.ts";

/** What the first view of the map waits for. */
const FIRST_VIEW = /\/(?:manifest\.json|map\/meta\.json|tile\/0_0_0\.bin)$/;

/** Writes `<out>/site`: the shell and a published snapshot. The old site stays whole until two renames swap it out. */
export async function writeSite(outFolder: string, digest: string, shell: string = SHELL): Promise<void> {
  const site = join(outFolder, "site");
  const next = join(outFolder, SITE_NEXT);
  const previous = join(outFolder, SITE_PREVIOUS);
  requirePackaged(shell, "index.html");
  if (existsSync(site) && !existsSync(join(site, SITE_DATA)) && (await readdir(site)).length > 0) {
    throw new UserError(
      `${site} holds files that throughline did not write, so it was left as it is.`,
      "Move that folder, or choose another with `--out`.",
    );
  }
  await refuseNewer(join(site, SITE_DATA));

  requireLock(outFolder);
  try {
    await rm(next, { recursive: true, force: true });
    await fill(next, outFolder, digest, shell);
    await flushFolder(next);
    requireLock(outFolder);
    await swap(next, site, previous);
  } catch (error) {
    if (!hasLostLock(outFolder)) await discard(next);
    throw writeFailure(site, error);
  }
}

async function fill(next: string, outFolder: string, digest: string, shell: string): Promise<void> {
  const site = join(outFolder, "site");
  // Folders are made afresh, since copies would inherit the permissions of a read-only installation.
  await copyFolder(shell, next);
  // A folder for each digest keeps a cache from mixing the files of two snapshots.
  await copyFolder(join(outFolder, "snapshots", digest), join(next, dirname(SITE_DATA), digest));
  for (const [path, content] of await siteData(outFolder, digest)) {
    const file = join(next, dirname(SITE_DATA), path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  const earlier = (await digestOf(site)) ?? digest;
  await writeTwins(next, qualityOf, (path) => join(site, path.replace(`/${digest}/`, `/${earlier}/`)));
}

/** Node cannot exchange two folders in one step. In between, `serve` reads `previous`, and the next writer puts it back. */
async function swap(next: string, site: string, previous: string): Promise<void> {
  if (existsSync(site)) {
    await rm(previous, { recursive: true, force: true });
    await renamePatiently(site, previous);
  }
  try {
    await renamePatiently(next, site);
  } catch (error) {
    if (existsSync(previous)) await renamePatiently(previous, site);
    throw error;
  }
  await flush(dirname(site));
  await discard(previous);
}

/** Past 5, Brotli takes many times as long for a few percent. The shell comes with its twins. */
function qualityOf(path: string, size: number): number {
  if (FIRST_VIEW.test(path)) return size <= 256 * 1024 ? 10 : 9;
  return size <= 4 * 1024 * 1024 ? 5 : 4;
}

async function digestOf(site: string): Promise<string | undefined> {
  try {
    return SiteData.parse(JSON.parse(await readFile(join(site, SITE_DATA), "utf8"))).digest;
  } catch {
    return undefined;
  }
}

async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  const entries = await readdir(from, { withFileTypes: true });
  // After a failure, nothing may still be writing when the folder is removed.
  const copies = await Promise.allSettled(
    entries
      .filter(({ name }) => !PRIVATE_FILES.includes(name))
      .map((entry) =>
        entry.isDirectory()
          ? copyFolder(join(from, entry.name), join(to, entry.name))
          : copyFile(join(from, entry.name), join(to, entry.name), constants.COPYFILE_FICLONE),
      ),
  );
  for (const copy of copies) if (copy.status === "rejected") throw copy.reason;
}
