import { readFileSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { decodeText } from "../sources/decode-text.ts";
import { isInside } from "../sources/is-inside.ts";
import { runGitForBytes } from "../sources/run-git.ts";
import type { Pair } from "./pair.ts";

/** Both sides are read with the head's settings, so a change could hide behind them. Its reviewer is told. */
export async function editedSettings(files: readonly string[], pairs: readonly Pair[]): Promise<string[]> {
  const notes: string[] = [];
  for (const file of files.map((it) => realpathSync(it))) {
    for (const { name, folder, base, head } of pairs) {
      if (base === undefined || head !== undefined || !isInside(folder, file)) continue;
      const path = relative(folder, file).split(sep).join("/");
      const before = await runGitForBytes(folder, ["cat-file", "blob", `${base}:./${path}`], {});
      if (before.ok && decodeText(before.output) === decodeText(readFileSync(file))) continue;
      // A copy that a job put there is no part of the change.
      if (!(await runGitForBytes(folder, ["cat-file", "-e", `:./${path}`], {})).ok) continue;
      notes.push(`The change edits ${name}/${path}. Both sides were read with the edited file.`);
    }
  }
  return notes;
}
