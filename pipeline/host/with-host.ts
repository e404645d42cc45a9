import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { openHost, type PublishedHost } from "./open-host.ts";

const MOST_TRIES = 4;

/** Works on the published snapshot. Work that fails across a publish, which may have retired its files, is done again. */
export async function withHost<Result>(out: string, work: (host: PublishedHost) => Promise<Result>): Promise<Result> {
  const readRecord = (): Promise<string | undefined> =>
    readFile(join(out, "latest.json"), "utf8").catch(() => undefined);
  for (let tries = 1; ; tries++) {
    const record = await readRecord();
    try {
      return await work(await openHost(out));
    } catch (error) {
      if (tries === MOST_TRIES || record === (await readRecord())) throw error;
    }
  }
}
