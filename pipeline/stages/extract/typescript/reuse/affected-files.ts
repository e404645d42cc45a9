import type { FileKey } from "../../../../../schemas/estate.ts";
import { hasAngularMarkup } from "../markup/rewrite-markup.ts";
import { namesIn } from "../resolve/create-resolver.ts";
import { type EarlierJob, type Outline, type ScriptJob, type ScriptSource, sizeOf } from "../script-job.ts";

/** Past this share of a job's text, binding all of it costs little more, and gives later edits a nearer start. */
const MAX_SHARE = 0.5;

/** The job's own files that may be bound otherwise than they were. Undefined asks for all of them. */
export function affectedFiles(
  job: ScriptJob,
  earlier: EarlierJob,
  outlines: readonly Outline[],
): FileKey[] | undefined {
  const [before, after] = [byKey(earlier.outlines), byKey(outlines)];
  const differ = (field: "version" | "surface"): FileKey[] =>
    [...new Set([...before.keys(), ...after.keys()])].filter(
      (key) => before.get(key)?.[field] !== after.get(key)?.[field],
    );

  const names = changedNames(earlier.outlines, outlines);
  const naming = job.sources.filter((source) => mentionsAny(source, names)).map(({ key }) => key);
  const retyped = withImporters([...differ("surface"), ...naming], job.sources);
  const touched = [...retyped].flatMap((key) => [before.get(key), after.get(key)]);
  if (touched.some((it) => it?.isGlobal)) return undefined;
  // A template names components through modules, which its own file need not import.
  const rescoped = touched.some((it) => it?.usesAngular)
    ? job.sources.filter(({ text }) => hasAngularMarkup(text))
    : [];

  const stale = new Set([...differ("version"), ...retyped, ...rescoped.map(({ key }) => key)]);
  const [own, owned] = [new Set(job.own), new Set(earlier.own)];
  // Another file may have been the first to reach the same cycle, were it not for this one.
  if (earlier.fragile.some((key) => stale.has(key) || !own.has(key))) return undefined;
  const sources = job.sources.filter(({ key }) => own.has(key));
  const affected = sources.filter(({ key }) => stale.has(key) || !owned.has(key));
  return sizeOf(affected) > MAX_SHARE * sizeOf(sources) ? undefined : affected.map(({ key }) => key);
}

function byKey(outlines: readonly Outline[]): Map<FileKey, Outline> {
  return new Map(outlines.map((it) => [it.key, it]));
}

/** Whether any file declares a name decides how each use of it is looked up. */
function changedNames(before: readonly Outline[], after: readonly Outline[]): string[] {
  const [old, current] = [namesIn(before), namesIn(after)];
  return (["memberNames", "declaredNames"] as const).flatMap((kind) =>
    [...old[kind], ...current[kind]].filter((name) => old[kind].has(name) !== current[kind].has(name)),
  );
}

function mentionsAny({ text, templates }: ScriptSource, names: readonly string[]): boolean {
  return names.some((name) => text.includes(name) || templates.some((it) => it.text.includes(name)));
}

function withImporters(start: readonly FileKey[], sources: readonly ScriptSource[]): Set<FileKey> {
  const importers = new Map(sources.map(({ key }): [FileKey, FileKey[]] => [key, []]));
  for (const { key, imports } of sources) for (const [, file] of imports) importers.get(file)?.push(key);
  const reached = new Set(start);
  for (const key of reached) for (const importer of importers.get(key) ?? []) reached.add(importer);
  return reached;
}
