import type { Code, CodeSymbol, Plugin } from "../plugin.ts";

/** Where a program starts. */
export const programs: Plugin = {
  name: "programs",
  *declare(code) {
    const entryFiles = new Set(code.projects.all.flatMap((project) => project.entryFiles));
    for (const symbol of code.symbols.all) {
      if (symbol.file.isTest) continue;
      const isEntryFile = symbol.kind === "file" && entryFiles.has(symbol.file.source.key);
      if (isEntryFile || isProgram(symbol, code)) yield { kind: "root", symbol, reason: "program" };
      else if (isStartup(symbol)) yield { kind: "root", symbol, reason: "framework" };
    }
  },
};

/** `Main`, or a file with statements of its own: a script that acts as it loads may be run directly. */
function isProgram(symbol: CodeSymbol, code: Code): boolean {
  if (symbol.kind === "file")
    return symbol.body !== undefined && code.body(symbol).sites.some(({ expr }) => expr.kind !== "name");
  return symbol.file.isDotnet && symbol.kind === "method" && symbol.name === "Main" && symbol.isStatic === true;
}

/** ASP.NET finds these by their names. */
function isStartup({ kind, name, owner, file }: CodeSymbol): boolean {
  return file.isDotnet && kind === "method" && name.startsWith("Configur") && owner?.name.includes("Startup") === true;
}
