import { resolve } from "node:path";
import type { Codeowners } from "../../schemas/estate.ts";
import { UserError } from "../../schemas/user-error.ts";
import { type FileTree, fileTree, textIn } from "./file-tree.ts";

/** GitHub takes the first of the first three that exists, and GitLab of the last three. */
const FOLDERS = [".github", "", "docs", ".gitlab"];

/** The repository's own, else that of the larger work tree in which it lies at `prefix`. */
export function findCodeowners(folder: string, tree: FileTree, prefix: string): Codeowners | undefined {
  const own = firstIn(tree, "");
  return (
    own ?? (prefix === "" ? undefined : firstIn(fileTree(resolve(folder, prefix.replace(/[^/]+/g, ".."))), prefix))
  );
}

function firstIn(tree: FileTree, prefix: string): Codeowners | undefined {
  try {
    const top = tree();
    for (const name of FOLDERS) {
      const folder = top.find((entry) => entry.name === name);
      const entries = folder?.kind === "folder" ? folder.entries() : [];
      const text = textIn(name === "" ? top : entries, "CODEOWNERS");
      if (text !== undefined) return { path: name === "" ? "CODEOWNERS" : `${name}/CODEOWNERS`, text, prefix };
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    // Listing the files reports a folder that cannot be read.
  }
  return undefined;
}
