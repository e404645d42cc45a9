import type { Project } from "../../../../../schemas/bound.ts";
import type { TypeRef } from "../../../../../schemas/expression.ts";
import { isTypeKind } from "../../../../../schemas/vocabulary.ts";
import type { Code, CodeSymbol, Plugin } from "../../plugin.ts";
import { isPublished } from "./is-published.ts";
import { exportsOf, rootOf, scriptFiles } from "./root-of.ts";

/** The public surface of what is published, or configured as a library. */
export const libraries: Plugin = {
  name: "libraries",
  *declare(code) {
    const projects = code.projects.all.filter(({ kind, isTest }) => kind === "database" || !isTest);
    const configured = new Set<Project>();
    for (const name of code.config.libraries ?? []) {
      const named = projects.filter(({ key, repo }) => key === name || repo === name);
      for (const project of named) configured.add(project);
      const message = `An entry of "libraries" is left out, because "${name}" names no project. \`overview\` lists them.`;
      if (named.length === 0) yield { kind: "failure", message };
    }
    const used = new Set(projects.flatMap(({ references }) => references));
    const offered = new Set(projects.filter((it) => configured.has(it) || isPublished(it, used.has(it.key), code)));
    const declared = code.symbols.all.filter(
      ({ file, owner, kind, visibility }) =>
        offered.has(file.project) &&
        file.project.kind !== "script" &&
        !file.isTest &&
        visibility === "public" &&
        (file.isDotnet ? isTypeKind(kind) && !(owner && isTypeKind(owner.kind)) : kind !== "file" && kind !== "column"),
    );
    const files = scriptFiles(code);
    const entries = files.filter(({ file }) => file.project.entryFiles.includes(file.source.key));
    // Without an entry, its users import any file by its path.
    const modules = files.filter(
      (it) => offered.has(it.file.project) && (entries.includes(it) || it.file.project.entryFiles.length === 0),
    );
    yield* surfaceOf([...declared, ...modules], code).map(rootOf("package"));
    // Nothing in the estate imports these, so a host loads them.
    const hosted = entries.filter(({ file }) => !offered.has(file.project) && !used.has(file.project.key));
    yield* hosted.flatMap((file) => exportsOf(file, code)).map(rootOf("program"));
  },
};

/** A user also reaches the members of what these inherit, take and return. */
function surfaceOf(starts: readonly CodeSymbol[], code: Code): CodeSymbol[] {
  const typesIn = (type: TypeRef | undefined): CodeSymbol[] =>
    type ? [code.symbols.get(type.symbol) ?? [], ...(type.args ?? []).map(typesIn)].flat() : [];
  const surface = new Set(starts);
  for (const symbol of surface) {
    const { kind, members, bases = [], type, parameters = [], value, file } = symbol;
    if (file.project.kind === "database") continue;
    const visible = members.filter(({ visibility }) => visibility === "public" || visibility === "protected");
    const types = [...bases, type, value?.kind === "new" ? value.type : undefined, ...parameters.map((it) => it.type)];
    const next =
      kind === "file" ? exportsOf(symbol, code) : [...visible, ...(file.isDotnet ? [] : types.flatMap(typesIn))];
    for (const each of next) surface.add(each);
  }
  return [...surface];
}
