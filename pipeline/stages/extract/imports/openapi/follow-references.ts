import type { ImportFile } from "../../../../../schemas/imports.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import { percentDecoded } from "../../../../text/percent-decoded.ts";
import { type ParsedFile, parseTree, type Tree } from "./parse-tree.ts";

export interface Located {
  readonly tree: Tree;
  readonly within: ParsedFile;
}

/** An object's fields with those that its `$ref` leads to, and why the chain broke off, if it did. */
type Follow = (start: Located) => { readonly fields: ReadonlyMap<string, Located>; readonly fault?: string };

const MAX_CHAIN = 32;
const MAX_FILES = 5000;
const MAX_TOTAL_BYTES = 128 * 2 ** 20;

export function followReferences(document: ParsedFile): Follow {
  const files = new Map<string, ParsedFile | string>([[document.file.name, document]]);
  let bytes = document.file.size;

  function open(file: ImportFile): ParsedFile | string {
    let parsed = files.get(file.name);
    if (parsed) return parsed;
    bytes += file.size;
    if (files.size >= MAX_FILES || bytes > MAX_TOTAL_BYTES) return "too_many_referenced_files";
    try {
      parsed = parseTree(file);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      parsed = "referenced_file_unreadable";
    }
    files.set(file.name, parsed);
    return parsed;
  }

  function resolve(reference: string, from: ParsedFile): Located | string {
    const [path = "", pointer = ""] = reference.split("#").map(percentDecoded);
    if (/^([a-z][a-z\d+.-]*:|[\\/])/i.test(path)) return "reference_not_local";
    const file = path === "" ? from.file : from.file.beside(path.replaceAll("\\", "/"));
    const within = file ? open(file) : "referenced_file_not_in_repository";
    if (typeof within === "string") return within;
    let tree: Tree | undefined = within.root;
    for (const step of pointer.split("/").slice(pointer === "" || pointer.startsWith("/") ? 1 : 0))
      tree = tree?.parts().get(step.replaceAll("~1", "/").replaceAll("~0", "~"));
    return tree ? { tree, within } : "reference_not_found";
  }

  return (start) => {
    const fields = new Map<string, Located>();
    const chain = new Set([start.tree]);
    for (let { tree, within } = start; ;) {
      for (const [key, value] of tree.parts())
        if (key !== "$ref" && !fields.has(key)) fields.set(key, { tree: value, within });
      const reference = tree.parts().get("$ref")?.text;
      if (reference === undefined) return { fields };
      const next = resolve(reference, within);
      if (typeof next === "string") return { fields, fault: next };
      if (chain.has(next.tree)) return { fields, fault: "reference_cycle" };
      if (chain.size > MAX_CHAIN) return { fields, fault: "reference_chain_too_long" };
      ({ tree, within } = next);
      chain.add(tree);
    }
  };
}
