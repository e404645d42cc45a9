import type { Code, CodeSymbol } from "../../plugin.ts";

type CodeFile = CodeSymbol["file"];

/** Whether any script has this text, which spares the estates without a library all evaluation. */
export function mentions(code: Code, pattern: RegExp): boolean {
  return code.symbols.files.some((file) => isScript(file) && !file.isTest && pattern.test(file.source.text));
}

export function isScript(file: CodeFile): boolean {
  return file.project.kind === "script";
}

/** Whether one file's project is, or uses, the other's, so that both can end up in one program. */
export function runTogether(code: Code, first: CodeFile, second: CodeFile): boolean {
  const uses = (a: CodeFile, b: CodeFile): boolean => code.projects.closure(a.project).has(b.project);
  return first.project === second.project || uses(first, second) || uses(second, first);
}
