import type { Diagnostic, FileKey } from "../../../../schemas/estate.ts";
import { bindScripts } from "./bind/bind-scripts.ts";
import { hasAngularMarkup, type Report, rewriteComponent } from "./markup/rewrite-markup.ts";
import { createProgram, type ProgramSource, type ScriptProgram } from "./program/create-program.ts";
import { estatePath } from "./program/virtual-paths.ts";
import { importClosure } from "./projects/import-closure.ts";
import { createResolver } from "./resolve/create-resolver.ts";
import { affectedFiles } from "./reuse/affected-files.ts";
import { outlineSource } from "./reuse/outline-source.ts";
import { sourceVersion } from "./reuse/source-version.ts";
import type { Outline, ScriptJob, ScriptResult, ScriptSource } from "./script-job.ts";

type Diagnostics = Map<FileKey, Diagnostic[]>;

/** Sources with their single-file components as script, and what went wrong in each. */
interface Parsed extends ScriptProgram {
  readonly sources: readonly ProgramSource[];
  readonly diagnostics: Diagnostics;
}

/** Parses and binds the standard declarations, which every program shares. */
export function prepare(): void {
  createProgram([]).program.getTypeChecker();
}

export async function run(job: ScriptJob): Promise<ScriptResult | null> {
  const known = new Map(job.earlier?.outlines.map((it) => [it.version, it]));
  const edited = job.sources.filter((source) => !known.has(sourceVersion(source)));
  const parsed = await parse(edited);
  const checker = parsed.program.getTypeChecker();
  const outlines = job.sources.map(
    (source) =>
      known.get(sourceVersion(source)) ??
      outlineSource(source, parsed.program.getSourceFile(estatePath(source.key)), checker),
  );
  if (!job.earlier) return { ...(await bind(job.project, job.own, parsed, outlines)), outlines };

  const affected = affectedFiles(job, job.earlier, outlines);
  if (!affected) return null;
  const needed = affected.length > 0 ? await parse(neededBy(affected, job.sources, outlines)) : parsed;
  const patch = await bind(job.project, affected, needed, outlines);
  return patch.fragile.length > 0 ? null : { ...patch, outlines: [] };
}

async function parse(written: readonly ScriptSource[]): Promise<Parsed> {
  const diagnostics: Diagnostics = new Map(written.map(({ key }) => [key, []]));
  const sources = await Promise.all(written.map((it) => rewriteComponent(it, reporter(diagnostics, it.key))));
  return { ...createProgram(sources), sources, diagnostics };
}

function reporter(diagnostics: Diagnostics, key: FileKey): Report {
  return (diagnostic) => diagnostics.get(key)?.push(diagnostic);
}

/** Any file may hold the module that says what a template's selectors mean. */
function neededBy(
  files: readonly FileKey[],
  sources: readonly ScriptSource[],
  outlines: readonly Outline[],
): ScriptSource[] {
  const byKey = new Map(sources.map((it) => [it.key, it]));
  const hasMarkup = files.some((key) => hasAngularMarkup(byKey.get(key)?.text ?? ""));
  const unimported = outlines.filter(({ isGlobal, usesAngular }) => isGlobal || (hasMarkup && usesAngular));
  return importClosure([...files, ...unimported.map(({ key }) => key)], byKey);
}

async function bind(
  project: string,
  own: readonly FileKey[],
  parsed: Parsed,
  outlines: readonly Outline[],
): Promise<Omit<ScriptResult, "outlines">> {
  const { sources, diagnostics } = parsed;
  const reports = new Map(own.map((key) => [key, reporter(diagnostics, key)]));
  let scripts: ScriptProgram = parsed;
  if (sources.some(({ key, text }) => reports.has(key) && hasAngularMarkup(text))) {
    const { addTemplates } = await import("./markup/angular/add-templates.ts");
    scripts = createProgram(addTemplates(sources, parsed, createResolver(parsed, outlines), reports));
  }
  const files = own.map((key) => ({ key, diagnostics: diagnostics.get(key) ?? [] }));
  return bindScripts(project, files, scripts.program, createResolver(scripts, outlines));
}
