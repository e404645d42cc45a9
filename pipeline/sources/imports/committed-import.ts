import { realpathSync } from "node:fs";
import { join, posix } from "node:path";
import type { ImportFile } from "../../../schemas/imports.ts";
import { runGitForBytes } from "../run-git.ts";
import { confinedFile, decodeImport, hashOf, openImport } from "./open-import.ts";
import { referencesIn } from "./referenced-files.ts";

/** A document and the files that it refers to, as a commit holds them. Undefined where git does not track it there. */
export async function committedImport(
  onDisk: ImportFile,
  folder: string,
  commit: string,
): Promise<ImportFile | undefined> {
  const { kind, repo, project } = onDisk;
  const root = realpathSync(folder);
  const location = confinedFile(join(root, onDisk.name), root);
  // One from outside has only a base name, which a file of the repository may share.
  if (location === undefined || openImport(onDisk, location, root).hash !== onDisk.hash) return undefined;

  const files = new Map<string, ImportFile>();
  const wanted = new Set([onDisk.name]);
  for (const name of wanted) {
    const listed = await runGitForBytes(folder, ["--literal-pathspecs", "ls-tree", commit, "--", name], {});
    const id = listed.ok ? /^100\d+ blob (\w+)/.exec(listed.output.toString())?.[1] : undefined;
    const blob = id === undefined ? undefined : await runGitForBytes(folder, ["cat-file", "blob", id], {});
    if (!blob?.ok) continue;
    const bytes = blob.output;
    const nameOf = (relative: string): string => posix.join(posix.dirname(name), relative.replaceAll("\\", "/"));
    const file: ImportFile = {
      kind,
      repo,
      name,
      project,
      hash: hashOf([bytes]),
      size: bytes.length,
      chunks: () => [bytes],
      text: () => decodeImport(bytes),
      // A part that git does not track is the same on both sides.
      beside: (relative) =>
        files.get(nameOf(relative)) ?? onDisk.beside(posix.relative(posix.dirname(onDisk.name), nameOf(relative))),
    };
    files.set(name, file);
    for (const other of referencesIn(file).map(nameOf)) if (!other.startsWith("../")) wanted.add(other);
  }
  return files.get(onDisk.name);
}
