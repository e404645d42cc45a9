import type { ScriptFrame } from "../../../schemas/log-facts.ts";
import { cell } from "../cell.ts";
import { type CodeMap, narrowed, type Origin } from "./code-map.ts";

const LIBRARY = /^(?:node:|internal\/)|\/node_modules\//;
const OUTPUT = /(?:^|\/)(?:dist|build|out)\//;

/** A line counts only in the file that ran: one of compiled output says nothing of the source's lines. */
export function locateScriptFrame(code: CodeMap, { names, path, line }: ScriptFrame): readonly Origin[] {
  if (LIBRARY.test(path)) return [];
  const { symbols, files } = code;
  const [name, owner] = names.toReversed();
  const ownerName = (symbol: number): string | undefined => symbols.short_name[symbols.parent[symbol] ?? -1];
  const called =
    name === "constructor" && owner !== undefined
      ? narrowed(
          [...code.named(name).filter((symbol) => ownerName(symbol) === owner), ...code.named(owner)],
          (symbol) => symbols.kind[symbol] === "constructor",
        )
      : code.named(name ?? "");
  const scripts = called.filter((symbol) => cell(symbols.id, symbol).startsWith("ts "));
  const isOwned = (symbol: number): boolean => owner !== undefined && ownerName(symbol) === owner;
  const declaredIn = (file: number): readonly number[] => scripts.filter((symbol) => symbols.file[symbol] === file);
  const hasRun = (file: number): boolean => {
    const known = cell(files.path, file);
    return (
      extensionOf(known) === extensionOf(path) && OUTPUT.test(known) === OUTPUT.test(path.slice(-known.length - 6))
    );
  };

  // Many programs have an `index.js`: a file's name alone needs the function's to bear it out.
  const likely = code
    .filesLike(path)
    .filter(
      ({ file, agreed, isWhole }) => agreed > 1 || declaredIn(file).length > 0 || (isWhole && names.length === 0),
    );
  const most = Math.max(...likely.map(({ agreed }) => agreed));
  const best = narrowed(
    likely.filter(({ agreed }) => agreed === most).map(({ file }) => file),
    (file) => declaredIn(file).length > 0,
  );
  // In a bundle only the names are left.
  const bundled = best.some((file) => declaredIn(file).length > 0 || hasRun(file)) ? [] : scripts.filter(isOwned);
  if (bundled.length > 0) return bundled.map((symbol) => code.declared(symbol));

  return narrowed(best, hasRun).flatMap((file): Origin[] => {
    const around = hasRun(file) ? code.around(file, line) : [];
    const here = around.find((symbol) => scripts.includes(symbol));
    if (here !== undefined) return [{ symbol: here, file, line, confidence: "exact" }];
    const moved = narrowed(declaredIn(file), isOwned);
    if (moved.length > 0) return moved.map((symbol) => code.declared(symbol));
    const symbol = around.length > 0 ? code.codeAt(file, line) : code.fileSymbol(file);
    if (symbol === undefined) return [];
    return [around.length > 0 ? { symbol, file, line, confidence: "inferred" } : code.declared(symbol)];
  });
}

function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf("."));
}
