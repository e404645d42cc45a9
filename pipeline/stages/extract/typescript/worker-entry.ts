import { ts } from "./compiler.js";
import type { BoundFile } from "../../../../schemas/bound.ts";
import type { Diagnostic, FileKey } from "../../../../schemas/estate.ts";
import { bindFile } from "./bind/bind-file.ts";
import { positionAt } from "./bind/file-binder.ts";
import { rewriteMarkup } from "./markup/rewrite-markup.ts";
import { writtenPlace } from "./markup/written-place.ts";
import { createProgram } from "./program/create-program.ts";
import { estatePath } from "./program/virtual-paths.ts";
import { createResolver } from "./resolve/create-resolver.ts";
import type { ScriptJob, ScriptResult } from "./script-job.ts";

export async function run(job: ScriptJob): Promise<ScriptResult> {
  const { project, own } = job;
  const diagnostics: Diagnostic[] = [];
  const scripts = createProgram(await rewriteMarkup(job, (diagnostic) => diagnostics.push(diagnostic)));
  const resolver = createResolver(scripts);
  const files: BoundFile[] = [];
  for (const file of own) {
    const source = scripts.program.getSourceFile(estatePath(file));
    try {
      if (!source) throw new Error("it is nested too deeply");
      diagnostics.push(...syntaxErrors(scripts.program, source, file));
      files.push(...bindFile(resolver, source, file).map((part) => ({ ...part, project })));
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
      file: writtenPlace(source, start)?.origin.key ?? file,
      line: positionAt(start, source).line,
      code: "syntax_error",
      message: ts.flattenDiagnosticMessageText(messageText, " "),
    }));
}
