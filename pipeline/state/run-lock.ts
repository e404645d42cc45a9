import { randomInt } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../schemas/user-error.ts";
import { hasOwner, ownerMark } from "./owner-mark.ts";
import { LEFT_DRAFT } from "./replace-json.ts";

const HEARTBEAT_MILLISECONDS = 10_000;
/** Well above the longest time for which a stage keeps the main thread from its heartbeat. */
const SILENT_MINUTES = 15;
const ATTEMPTS = 4;
/** With a pause of about a tenth of a second each, this outlasts a silent holder. */
const WAITING_ATTEMPTS = 20_000;
/** By locked folder, this process's file in it. */
const held = new Map<string, string>();

/**
 * Runs `work` as the only writer of a folder. A contender announces itself with a file and then looks for others, so
 * two can never both go on, and a dead holder's file can be removed without a race. With `onWait`, it waits for a
 * holder instead of refusing, and calls that between attempts.
 */
export async function withRunLock<Result>(
  locked: string,
  work: () => Promise<Result>,
  onWait?: () => void,
): Promise<Result> {
  const own = join(locked, ".lock", ownerMark());
  mkdirSync(dirname(own), { recursive: true });
  const heartbeat = setInterval(() => touch(own), HEARTBEAT_MILLISECONDS).unref();
  try {
    await acquire(own, onWait);
    held.set(resolve(locked), own);
    for (const name of readdirSync(locked)) if (LEFT_DRAFT.test(name)) rmSync(join(locked, name), { force: true });
    return await work();
  } finally {
    clearInterval(heartbeat);
    if (held.get(resolve(locked)) === own) held.delete(resolve(locked));
    rmSync(own, { force: true });
  }
}

/** A run that slept long enough to be taken for dead, or whose lock was deleted, may have had company since. */
export function hasLostLock(locked: string): boolean {
  const own = held.get(resolve(locked));
  return own !== undefined && !existsSync(own);
}

export function requireLock(locked: string): void {
  if (!hasLostLock(locked)) return;
  throw new UserError(
    `This run no longer holds the lock of ${locked}, so it has stopped writing there.`,
    "Another build took over, or the lock was deleted. Run the command again.",
  );
}

async function acquire(own: string, onWait: (() => void) | undefined): Promise<void> {
  const folder = dirname(own);
  for (let attempt = 1; ; attempt++) {
    writeFileSync(own, "");
    const others = readdirSync(folder).filter((name) => join(folder, name) !== own);
    const holder = others.find((name) => hasOwner(join(folder, name), SILENT_MINUTES));
    if (holder === undefined) {
      return others.forEach((name) => rmSync(join(folder, name), { recursive: true, force: true }));
    }
    rmSync(own, { force: true });
    if (attempt === (onWait ? WAITING_ATTEMPTS : ATTEMPTS)) {
      throw new UserError(
        `Another build (process ${Number.parseInt(holder)}) is writing to the same folder.`,
        `Wait for it, or choose another \`${onWait ? "--cache" : "--out"}\`. If no build is running, delete ${folder}.`,
      );
    }
    if (attempt >= ATTEMPTS) onWait?.();
    // Two that start together both step back; the pause tells them apart.
    await sleep(randomInt(20, 200));
  }
}

function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // The lock is gone, which `requireLock` reports.
  }
}
