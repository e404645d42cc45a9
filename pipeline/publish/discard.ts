import { rm } from "node:fs/promises";

/** For what is no longer needed. Windows keeps a file that is open, which is no failure: the next writer tries again. */
export async function discard(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 2 }).catch(() => undefined);
}
