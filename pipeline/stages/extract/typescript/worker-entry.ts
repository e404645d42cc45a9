import { ts } from "ts-morph";
import type { BoundFile } from "../../../../schemas/bound.ts";
import type { Diagnostic, FileKey } from "../../../../schemas/estate.ts";
import { bindFile } from "./bind/bind-file.ts";
import { createProgram } from "./program/create-program.ts";
import { estatePath } from "./program/virtual-paths.ts";
import { createResolver } from "./resolve/create-resolver.ts";
import type { ScriptJob, ScriptResult } from "./script-job.ts";

export function run({ project, own, sources }: ScriptJob): ScriptResult {
  const scripts = createProgram(sources);
  const resolver = createResolver(scripts);
  const files: BoundFile[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const file of own) {
    const source = scripts.program.getSourceFile(estatePath(file));
    try {
      if (!source) throw new Error("it is nested too deeply");
      diagnostics.push(...syntaxErrors(scripts.program, source, file));
      files.push({ file, project, ...bindFile(resolver, source) });
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      diagnostics.push({
        file,
        line: null,
        code: "extractor_failed",
        message: `This file could not be analysed: ${cause}`,
      });
    }
  }
  return { files, diagnostics };
}

/** The first alone, since the others mostly follow from it. */
function syntaxErrors(program: ts.Program, source: ts.SourceFile, file: FileKey): Diagnostic[] {
  return program
    .getSyntacticDiagnostics(source)
    .slice(0, 1)
    .map(({ start, messageText }) => ({
      file,
      line: source.getLineAndCharacterOfPosition(start).line + 1,
      code: "syntax_error",
      message: ts.flattenDiagnosticMessageText(messageText, " "),
    }));
}
