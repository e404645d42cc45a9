import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Tables } from "../../../schemas/tables.ts";
import { withQuotedCodeMasked } from "./with-quoted-code-masked.ts";
import { writeParquet } from "./write-parquet.ts";

/** Fills the staging folder: every table, and the binaries by their paths. */
export async function write(tables: Tables, binaries: ReadonlyMap<string, Uint8Array>, folder: string): Promise<void> {
  await writeParquet(withQuotedCodeMasked(tables), folder);
  for (const [path, bytes] of binaries) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes);
  }
}
