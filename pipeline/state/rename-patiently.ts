import { rename } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../sources/error-code.ts";

const IN_USE = new Set(["EPERM", "EBUSY", ...(process.platform === "win32" ? ["EACCES"] : [])]);
/** In milliseconds; about five seconds in all. */
const PAUSES = [10, 20, 50, 100, 200, 500, 1000, 1000, 1000, 1000];

/** Windows, and its shares on any system, refuse a rename while a reader or a virus scanner has a file open. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (const pause of PAUSES) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!isInUse(error)) throw error;
    }
    await sleep(pause);
  }
  await rename(from, to);
}

export function isInUse(error: unknown): boolean {
  return IN_USE.has(errorCode(error) ?? "");
}
