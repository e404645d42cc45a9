import { createHash } from "node:crypto";
import type { HeldBlob } from "../sources/commit-tree.ts";
import type { FileTree, TreeEntry } from "../sources/file-tree.ts";

const SHA1_LENGTH = 40;

/**
 * The same tree, which keeps what is read from it. A kept file stands for the object whose id is the hash of its
 * bytes, so neither file times nor git's index are trusted.
 */
export function holdFiles(root: FileTree): { tree: FileTree; held: HeldBlob } {
  const read = new Map<string, Buffer>();

  function holding(tree: FileTree, prefix: string): FileTree {
    return () =>
      tree().map((entry): TreeEntry => {
        const path = prefix + entry.name;
        if (entry.kind === "folder") return { ...entry, entries: holding(entry.entries, `${path}/`) };
        if (entry.kind !== "file") return entry;
        const keep = (): Buffer => {
          const bytes = entry.read();
          read.set(path, bytes);
          return bytes;
        };
        return { ...entry, read: keep };
      });
  }

  return {
    tree: holding(root, ""),
    held(path, id) {
      const bytes = read.get(path);
      const hash = createHash(id.length === SHA1_LENGTH ? "sha1" : "sha256");
      return bytes && hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id ? bytes : undefined;
    },
  };
}
