import { randomBytes } from "node:crypto";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "../sources/error-code.ts";
import { messageOf } from "../text/message-of.ts";

export interface Appender<Value> {
  /** Whether the record reached the file. It never rejects. */
  readonly append: (record: Value) => Promise<boolean>;
  readonly settled: () => Promise<unknown>;
}

/**
 * Appends JSON lines to a file that no other process writes, a new one each day. Servers can then share a folder
 * without locks, also over a network, where two appends to one file can overwrite each other.
 */
export function appendRecords<Value extends { readonly format: number }>(
  findFolder: () => Promise<string>,
): Appender<Value> {
  let writer = newWriter();
  /** The file's size after the last whole write. */
  let whole = 0;
  let warnedOn = "";
  let waiting: string[] = [];
  let last = Promise.resolve(true);

  async function write(folder: string, day: string, lines: string): Promise<void> {
    const file = await openToAppend(folder, `${day}-${writer}.jsonl`);
    try {
      const { size } = await file.stat();
      // After a torn line, the next record needs a line of its own.
      const text = size === 0 || size === whole ? lines : `\n${lines}`;
      await file.appendFile(text).catch((error: unknown) => {
        if (size > 0 && errorCode(error) === "EFBIG") writer = newWriter();
        throw error;
      });
      whole = size + Buffer.byteLength(text);
    } finally {
      await file.close();
    }
  }

  async function writeWaiting(): Promise<boolean> {
    const lines = waiting.join("");
    waiting = [];
    const day = new Date().toISOString().slice(0, 10);
    let folder = "the state folder";
    try {
      folder = await findFolder();
      await write(folder, day, lines);
      return true;
    } catch (error) {
      if (warnedOn !== day)
        process.stderr.write(`warning: records for ${folder} are being lost: ${messageOf(error)}\n`);
      warnedOn = day;
      return false;
    }
  }

  return {
    append(record) {
      // Records that arrive during a write share the next one.
      if (waiting.push(`${JSON.stringify(record)}\n`) === 1) last = last.then(writeWaiting);
      return last;
    },
    settled: () => last,
  };
}

function newWriter(): string {
  return randomBytes(8).toString("hex");
}

/** Opened for each write, so that files can be archived or deleted under a running server. */
async function openToAppend(folder: string, name: string): Promise<FileHandle> {
  try {
    return await open(join(folder, name), "a");
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    await mkdir(folder, { recursive: true });
    return open(join(folder, name), "a");
  }
}
