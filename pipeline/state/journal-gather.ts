import { randomBytes } from "node:crypto";
import { mkdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { JOURNAL_FOLDER, JOURNAL_FORMAT, JournalRecord } from "../../schemas/journal.ts";
import { UserError } from "../../schemas/user-error.ts";
import { messageOf } from "../text/message-of.ts";
import { journalReader } from "./journal.ts";
import { listRecordFiles, readRecordFiles } from "./read-records.ts";
import { renamePatiently } from "./rename-patiently.ts";

export interface Gathered {
  readonly added: number;
  /** Records that the state folder had already. */
  readonly known: number;
  readonly damaged: number;
  /** The paths that hold no record. */
  readonly empty: readonly string[];
}

/** Valid, and with the fields that only a later version knows. */
const WholeRecord = z.looseObject({ id: z.string() }).refine((record) => JournalRecord.safeParse(record).success);

/** Adds the records that the state folder lacks, as one new file: all of them, or none. The sources stay as they are. */
export async function gatherJournals(stateFolder: string, paths: readonly string[]): Promise<Gathered> {
  const ids = new Set((await journalReader(stateFolder)()).records.map(({ id }) => id));
  const lines: string[] = [];
  const empty: string[] = [];
  let [read, damaged] = [0, 0];
  for (const path of paths) {
    const before = read;
    try {
      damaged += await readRecordFiles(
        await filesAt(path),
        { format: JOURNAL_FORMAT, schema: WholeRecord },
        (record) => {
          read += 1;
          if (!ids.has(record.id)) lines.push(`${JSON.stringify(record)}\n`);
          ids.add(record.id);
        },
      );
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(
        `The journal ${path} cannot be read: ${messageOf(error)}`,
        "Give `--gather-journals` a journal's file, its folder, or the state folder that holds it.",
      );
    }
    if (read === before) empty.push(path);
  }
  if (lines.length > 0) await writeNew(join(stateFolder, JOURNAL_FOLDER), lines);
  return { added: lines.length, known: read - lines.length, damaged, empty };
}

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const folders = [path, join(path, JOURNAL_FOLDER)];
  return (await Promise.all(folders.map(listRecordFiles))).flat();
}

/** It needs no lock: two runs that add the same record write two files, and a reader counts it once. */
async function writeNew(folder: string, lines: readonly string[]): Promise<void> {
  const file = join(
    folder,
    `${new Date().toISOString().slice(0, 10)}-gathered-${randomBytes(8).toString("hex")}.jsonl`,
  );
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(`${file}.draft`, lines.join(""), { flush: true });
    await renamePatiently(`${file}.draft`, file);
  } catch (error) {
    await rm(`${file}.draft`, { force: true }).catch(() => undefined);
    throw new UserError(`Cannot write to ${folder}: ${messageOf(error)}`, "Check the folder's rights and the disk.");
  }
}
