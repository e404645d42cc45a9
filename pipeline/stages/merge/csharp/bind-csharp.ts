import type { BoundCache } from "../../../../schemas/bound-cache.ts";
import type { BoundEstate, BoundFile } from "../../../../schemas/bound.ts";
import type { CSharpFacts } from "../../../../schemas/csharp-facts.ts";
import type { Diagnostic, Estate } from "../../../../schemas/estate.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { bindFile, type Binding, isGenerated } from "./bind-file.ts";
import { type DeclaredFile, declareSymbols } from "./declare-symbols.ts";
import { digestDeclarations } from "./reuse/digest-declarations.ts";
import { reuseFiles } from "./reuse/reuse-files.ts";

interface Pass {
  readonly declared: readonly DeclaredFile[];
  readonly bindings: readonly Binding[];
}

/** Declares every file's symbols first, so that each file can then be bound on its own. */
export function bindCSharp(_estate: Estate, facts: CSharpFacts, cache?: BoundCache): BoundEstate {
  const { declared, bindings } = (cache && bindThrough(cache, facts)) ?? bindAfresh(facts);
  const message = "The code is nested too deeply to bind, so only its declarations were read.";
  const tooDeep = bindings
    .filter((it) => it.isTooDeep)
    .map(({ bound }): Diagnostic => ({ file: bound.file, line: null, code: "too_deep", message }));
  const files = bindings.map((it) => it.bound);
  return {
    projects: facts.projects,
    files: withoutUnnamedPrograms(files, declared),
    diagnostics: [...facts.diagnostics, ...tooDeep],
  };
}

function bindAfresh(facts: CSharpFacts): Pass {
  const declared = declareSymbols(facts);
  return { declared, bindings: declared.map(bindFile) };
}

/** Undefined where bases form a cycle: what is found in one depends on where it was entered, so on what was reused. */
function bindThrough(cache: BoundCache, facts: CSharpFacts): Pass | undefined {
  const declared = declareSymbols(facts);
  const byProject = groupBy(declared, ({ source }) => source.project);
  const bindings = new Map<string, Binding>();
  const entries = new Map<string, Uint8Array>();
  for (const [project, digest] of digestDeclarations(facts)) {
    const files = byProject.get(project);
    if (!files) continue;
    const reused = reuseFiles(files, cache.get(digest));
    if (files[0]?.scope.view.table.hasCycle) return undefined;
    for (const binding of reused.bindings) bindings.set(binding.bound.file, binding);
    if (reused.entry) entries.set(digest, reused.entry);
  }
  for (const [digest, entry] of entries) cache.put(digest, entry);
  return { declared, bindings: declared.map(({ source }) => bindings.get(source.file)!) };
}

/** The compiler's `Program` class is a symbol only where some code names it. */
function withoutUnnamedPrograms(files: readonly BoundFile[], declared: readonly DeclaredFile[]): readonly BoundFile[] {
  const unnamed = new Set(declared.flatMap(({ program }) => (isGenerated(program) ? (program?.def.id ?? []) : [])));
  if (unnamed.size === 0) return files;
  for (const file of files) for (const use of file.uses) unnamed.delete(use.target);
  return files.map((file, index) =>
    declared[index]?.program ? { ...file, declarations: file.declarations.filter((it) => !unnamed.has(it.id)) } : file,
  );
}
