import { join } from "node:path";
import type { Estate } from "../../schemas/estate.ts";
import { resolveCommit } from "../sources/resolve-commit.ts";
import { runGit } from "../sources/run-git.ts";
import { type Pair, short } from "./pair.ts";

const MOVED = /:160000 160000 (\w+) (\w+) M\0([^\0]+)\0/g;

/** A change that only moves a submodule must not read as no change, where the submodule's files were not compared. */
export async function movedSubmodules(pairs: readonly Pair[], after: Estate): Promise<string[]> {
  const notes: string[] = [];
  for (const { name, folder, base, head } of pairs) {
    if (base === undefined || base === head) continue;
    const sides = head === undefined ? ["diff-index", "--cached", base] : ["diff-tree", "-r", base, head];
    const result = await runGit(folder, [...sides, "-z", "--relative", "--ignore-submodules=none", "--"]);
    for (const [, from = "", to = "", path = ""] of (result.ok ? result.output : "").matchAll(MOVED)) {
      const isRead = after.files.some(({ key }) => key.startsWith(`${name}/${path}/`));
      if (isRead && (await resolveCommit(join(folder, path), from))) continue;
      const other = after.repos.find((it) => it.name === name)?.submodules.find((it) => it.path === path)?.repo;
      const fix = other === undefined ? "Check it out with its history" : `Pair the change with ${other}`;
      notes.push(
        `${name} moves its submodule ${path} from ${short(from)} to ${short(to)}, and that move was not compared. ${fix} to see it.`,
      );
    }
  }
  return notes;
}
