import { posix } from "node:path";
import type { FileKey, SourceFile } from "../../../../../schemas/estate.ts";
import type { TemplateSource } from "../script-job.ts";
import type { EstateTree } from "./estate-tree.ts";

const TEMPLATE_URL = /\btemplateUrl["']?\s*:\s*(["'`])([^"'`\n]+)\1/g;

/** The files that a script names in `templateUrl`. */
export function findTemplates(
  tree: EstateTree,
  script: SourceFile,
  pages: ReadonlyMap<FileKey, SourceFile>,
): TemplateSource[] {
  return [...script.text.matchAll(TEMPLATE_URL)].flatMap(([, , url = ""]) => {
    const page = pages.get(tree.join(posix.dirname(script.key), url));
    return page ? { url, key: page.key, text: page.text, hash: page.hash } : [];
  });
}
