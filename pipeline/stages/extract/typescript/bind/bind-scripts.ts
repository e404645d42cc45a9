import { ts } from "../compiler.js";
import type { Diagnostic, FileKey } from "../../../../../schemas/estate.ts";
import { writeFile } from "../../../../../schemas/packed/packed-file.ts";
import { newWriter } from "../../../../../schemas/packed/writer.ts";
import { writtenPlace } from "../markup/written-place.ts";
import { INSTANTIATIONS } from "../program/adapt-checker.ts";
import { tally } from "../program/load-compiler.ts";
import { estatePath } from "../program/virtual-paths.ts";
import type { Resolver } from "../resolve/create-resolver.ts";
import { type BoundScript, failureOf, type ScriptResult } from "../script-job.ts";
import { bindFile } from "./bind-file.ts";
import { positionAt } from "./file-binder.ts";

/** Packs each file as it is bound, so that its bodies are soon garbage. */
export function bindScripts(
  project: string,
  files: readonly Omit<BoundScript, "offsets">[],
  program: ts.Program,
  resolver: Resolver,
): Omit<ScriptResult, "outlines"> {
  const writer = newWriter({ keepsIdentity: false });
  const fragile: FileKey[] = [];
  const scripts = files.map(({ key, diagnostics: earlier }): BoundScript => {
    const source = program.getSourceFile(estatePath(key));
    const diagnostics = [...earlier];
    const { guesses } = tally;
    try {
      if (!source) throw new Error("it is nested too deeply");
      diagnostics.push(...syntaxErrors(program, source, key));
      const offsets = bindFile(resolver, source, key).map((part) => {
        const offset = writer.length;
        writeFile(writer, { ...part, project });
        return offset;
      });
      if (tally.guesses > guesses) fragile.push(key);
      return { key, offsets, diagnostics };
    } catch (error) {
      fragile.push(key);
      return { key, offsets: [], diagnostics: [...diagnostics, failureOf(key, error)] };
    }
  });
  const bytes = Buffer.from(writer.bytes.buffer, 0, writer.length).toString("base64");
  // Any edit may move the place where the project's allowance runs out.
  const isNearLimit = program.getInstantiationCount() > INSTANTIATIONS.project / 2;
  const packed = { bytes, values: writer.values, types: writer.types };
  return { scripts, packed, fragile: isNearLimit ? files.map(({ key }) => key) : fragile };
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
