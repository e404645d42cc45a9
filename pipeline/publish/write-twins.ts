import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants } from "node:zlib";
import PQueue from "p-queue";
import { TWIN } from "../../schemas/site.ts";
import { listFiles } from "./list-files.ts";

/** Node's pool has four threads. */
const THREADS = 4;

function compress(bytes: Uint8Array, quality: number): Promise<Buffer> {
  return promisify(brotliCompress)(bytes, {
    chunkSize: 256 * 1024,
    params: { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length },
  });
}

/** Gives a Brotli twin to each file under `folder` that has none. `earlier` says where the same file may have had one. */
export async function writeTwins(
  folder: string,
  qualityOf: (path: string, size: number) => number,
  earlier?: (path: string) => string,
): Promise<void> {
  const paths = new Set(await listFiles(folder));
  const write = async (path: string): Promise<void> => {
    const bytes = await readFile(join(folder, path));
    const kept = earlier && (await twinIfOf(bytes, earlier(path) + TWIN));
    await writeFile(join(folder, path + TWIN), kept ?? (await compress(bytes, qualityOf(path, bytes.length))));
  };
  const lacking = [...paths].filter((path) => !path.endsWith(TWIN) && !paths.has(path + TWIN));
  const queue = new PQueue({ concurrency: THREADS });
  try {
    await queue.addAll(lacking.map((path) => () => write(path)));
  } finally {
    // After a failure, nothing may still be writing when the folder is removed.
    queue.clear();
    await queue.onIdle();
  }
}

/** Decoding is cheap beside encoding, and proves the twin itself, so a damaged one is not carried on. */
async function twinIfOf(bytes: Buffer, twinPath: string): Promise<Buffer | undefined> {
  try {
    const twin = await readFile(twinPath);
    const limits = { chunkSize: 256 * 1024, maxOutputLength: bytes.length + 1 };
    return bytes.equals(await promisify(brotliDecompress)(twin, limits)) ? twin : undefined;
  } catch {
    return undefined;
  }
}
