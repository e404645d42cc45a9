import type { Command } from "commander";
import { existsSync } from "node:fs";
import { mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { UserError } from "../../../schemas/user-error.ts";
import { printable } from "../../report/printable.ts";
import { print } from "../print.ts";

const CHUNK_CHARACTERS = 1 << 16;

export interface ExportOptions {
  readonly out: string;
  readonly file?: string;
}

export function addExportOptions(command: Command): Command {
  return command
    .option("--file <file>", "write to this file, whole or not at all, in place of standard output")
    .option("--out <dir>", "the folder that the build wrote to", "output");
}

export async function writeExport(lines: Iterable<string>, file: string | undefined): Promise<void> {
  const chunks = chunksOf(lines);
  if (file === undefined || file === "-") return print(chunks);
  const existing = existsSync(file) ? await stat(file) : undefined;
  if (/(^|[\\/])$/.test(file) || existing?.isDirectory()) {
    throw new UserError(`--file "${printable(file)}" names no file.`, "Give a path that ends in the file's name.");
  }
  // A rename would replace a pipe or a device, and a link in place of what it leads to.
  if (existing && !existing.isFile()) return writeFile(file, chunks);
  const path = existing ? await realpath(file) : file;
  const draft = `${path}.${process.pid}.draft`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, chunks, { flush: true, ...(existing && { mode: existing.mode }) });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

function* chunksOf(lines: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const line of lines) {
    chunk += line;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
