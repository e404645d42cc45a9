import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parquetMetadata } from "hyparquet";
import { type Manifest, SNAPSHOT_FORMAT } from "../../schemas/manifest.ts";
import { sha256 } from "../sources/sha256.ts";
import { listFiles } from "./list-files.ts";

export type SnapshotFacts = Omit<Manifest, "format" | "files">;

const MANIFEST_FILE = "manifest.json";

/** Reads a staged folder back, checks each table's row count, writes the manifest and returns the digest. */
export async function sealSnapshot(
  folder: string,
  { repos, configDigest, stages, rows }: SnapshotFacts,
): Promise<string> {
  const files: Manifest["files"] = {};
  const unchecked = new Map(Object.entries(rows).map(([table, count]) => [`${table}.parquet`, count]));
  for (const path of await listFiles(folder)) {
    const bytes = await readFile(join(folder, path));
    const expected = unchecked.get(path);
    if (expected !== undefined && rowsIn(bytes) === expected) unchecked.delete(path);
    files[path] = { bytes: bytes.length, sha256: sha256(bytes) };
  }
  if (unchecked.size > 0) throw new Error(`Not written whole: ${[...unchecked.keys()].join(", ")}.`);
  const manifest: Manifest = { format: SNAPSHOT_FORMAT, repos, configDigest, stages, rows, files };
  const bytes = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
  await writeFile(join(folder, MANIFEST_FILE), bytes);
  return sha256(bytes);
}

function rowsIn(parquet: Uint8Array): number | undefined {
  try {
    return Number(parquetMetadata(new Uint8Array(parquet).buffer).num_rows);
  } catch {
    return undefined;
  }
}
