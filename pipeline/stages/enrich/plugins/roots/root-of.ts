import { type Code, type CodeSymbol, type Fact, memoize } from "../../plugin.ts";

export function rootOf(reason: string): (symbol: CodeSymbol) => Fact {
  return (symbol) => ({ kind: "root", symbol, reason });
}

/** `from` needs `to`, though nothing says that it runs it. */
export function mention(from: CodeSymbol, to: CodeSymbol): Extract<Fact, { kind: "link" }> {
  const place = { holder: from, at: from };
  return { kind: "link", from, to, relation: "references", confidence: "inferred", place, isIdle: true };
}

export function exportsOf(file: CodeSymbol, code: Code): CodeSymbol[] {
  return Object.values(file.exports ?? {}).flatMap((id) => code.symbols.get(id) ?? []);
}

/** The file symbols of TypeScript and JavaScript, without tests. */
export const scriptFiles = memoize((code: Code): readonly CodeSymbol[] =>
  code.symbols.all.filter(({ kind, file }) => kind === "file" && file.project.kind === "script" && !file.isTest),
);

export function projectFolder({ repo, folder }: CodeSymbol["file"]["project"]): string {
  return folder ? `${repo}/${folder}` : repo;
}

export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_$][\p{L}\d_$]*/gu));
}
