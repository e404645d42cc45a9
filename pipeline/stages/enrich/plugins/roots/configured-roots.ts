import { fitsPattern } from "../../../../text/fits-pattern.ts";
import type { CodeSymbol, Plugin } from "../../plugin.ts";
import { rootOf } from "./root-of.ts";

/** The configuration's `roots`. A type, file or folder stands for all that is not private in it. */
export const configuredRoots: Plugin = {
  name: "configured_roots",
  *declare(code) {
    for (const entry of code.config.roots ?? []) {
      const parts = entry.replace(/\/$/, "").replaceAll("**/", "*").split("*");
      const found = new Set(code.symbols.all.filter((it) => namesOf(it).some((name) => fitsPattern(name, parts))));
      if (found.size === 0) {
        const message = `An entry of "roots" is left out, because "${entry}" names no symbol, file or folder. Give a name as \`search\` prints it, or repo/path.`;
        yield { kind: "failure", message };
      }
      for (const { members } of found) for (const it of members) if (it.visibility !== "private") found.add(it);
      yield* [...found].map(rootOf("configured"));
    }
  },
};

function namesOf({ id, kind, qualifiedName, namespace, owner, file }: CodeSymbol): string[] {
  const names = kind === "file" ? [] : [id, qualifiedName, ...(namespace ? [`${namespace}.${qualifiedName}`] : [])];
  if (owner && owner.kind !== "file" && owner.kind !== "namespace") return names;
  if (kind !== "file" && !file.isDotnet && file.project.kind !== "database") return names;
  const folders = file.source.key.split("/");
  return [...names, ...folders.map((_, index) => folders.slice(0, index + 1).join("/"))];
}
