import type { BoundEstate, BoundFile, Project } from "../../../../../schemas/bound.ts";
import type { Diagnostic, Estate, SourceFile } from "../../../../../schemas/estate.ts";
import type { ImportCount, ImportFile } from "../../../../../schemas/imports.ts";
import type { ApiDocument, OpenApiFacts } from "../../../../../schemas/openapi-facts.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import { maskProse } from "../../../../sources/mask-document.ts";
import { sha256 } from "../../../../sources/sha256.ts";
import { baseName } from "../../../../text/base-name.ts";
import { compareText } from "../../../../text/compare-text.ts";

interface Joinable {
  readonly estate: Estate;
  readonly bound: BoundEstate;
}

/** Adds the document's files. Enrich makes the routes, and counts the operations that it keeps and merges. */
export function joinOpenApi(
  { estate, bound }: Joinable,
  file: ImportFile,
  facts: OpenApiFacts,
): Joinable & { readonly counts: readonly ImportCount[] } {
  const { kind, repo, name } = file;
  const project = projectOf(file);
  const sources = facts.files.map(({ name: path, text }): SourceFile => ({
    key: `${repo}/${path}`,
    repo,
    path,
    language: "openapi",
    role: "source",
    text: maskProse(text),
    hash: sha256(text),
  }));
  const keys = new Set(sources.map(({ key }) => key));
  // Two documents may share a file, and another import may have listed it.
  const earlier = new Map(bound.files.filter((it) => keys.has(it.file)).map((it) => [it.file, it]));
  const holderOf = (path: string): string =>
    earlier.get(`${repo}/${path}`)?.declarations[0]?.id ?? `openapi ${repo} ${path}`;
  const api: ApiDocument = {
    kind,
    repo,
    name,
    project: project.key,
    hasVersionParameter: facts.hasVersionParameter,
    operations: facts.operations.map((operation) => ({ ...operation, holder: holderOf(operation.file) })),
    describes: describedProjects(file, bound),
  };
  const added = sources.filter(({ key }) => !earlier.has(key));
  const replaced = new Set(added.map(({ key }) => key));
  const files = [...bound.files, ...added.map((source) => boundFile(source, holderOf(source.path), project))];
  const hasProject = bound.projects.some((it) => it.kind === project.kind && it.key === project.key);
  const diagnostics = facts.dropped
    .filter(({ reason }) => reason !== "webhook")
    .map(({ file: path, line, path: written, reason }): Diagnostic => ({
      file: `${repo}/${path}`,
      line,
      code: reason,
      message: `The operations of ${written} were not read: ${reason.replaceAll("_", " ")}.`,
    }));
  return {
    estate: {
      ...estate,
      files: [...estate.files.filter(({ key }) => !replaced.has(key)), ...added].toSorted((a, b) =>
        compareText(a.key, b.key),
      ),
    },
    bound: {
      ...bound,
      projects: hasProject ? bound.projects : [...bound.projects, project],
      files,
      apis: [...(bound.apis ?? []), api],
      diagnostics: [...bound.diagnostics, ...diagnostics],
    },
    counts: [...groupBy(facts.dropped, ({ reason }) => reason)].map(([reason, { length }]) => ({
      item: "path",
      outcome: "dropped",
      reason,
      count: length,
    })),
  };
}

/** Named after the document without its format or version, so that the versions of one API share their routes. */
function projectOf({ repo, name }: ImportFile): Project {
  const stem = name.replace(/\.\w+$/, "").replace(/(?<=[^/])[-_.]v\d[\d.]*$/i, "");
  const folder = name.split("/").slice(0, -1).join("/");
  const key = `${repo}/${stem}`;
  return { key, kind: "imported", repo, folder, references: [], packages: [], isTest: false, entryFiles: [] };
}

function describedProjects({ repo, name, project }: ImportFile, { projects }: BoundEstate): string[] | undefined {
  if (project === undefined) return undefined;
  const code = projects.filter(({ kind }) => kind !== "database");
  const named = [
    code.filter(({ key }) => key === `${repo}/${project}`),
    code.filter(({ key }) => key === project),
    code.filter((it) => it.repo === project),
  ].find(({ length }) => length > 0);
  if (named) return named.map(({ key }) => key);
  const known = code.flatMap((it) => (it.repo === repo && !it.isTest ? [it.key] : [])).slice(0, 20);
  throw new UserError(
    `${name} is said to describe the project "${project}", which the estate does not have.`,
    `Correct "project", or leave it out.${known.length > 0 ? ` ${repo} has ${known.join(", ")}.` : ""}`,
  );
}

function boundFile({ key, path, text }: SourceFile, id: string, project: Project): BoundFile {
  const name = baseName(path);
  const extent = { line: 1, column: 1, startLine: 1, endLine: text.trimEnd().split("\n").length };
  return {
    file: key,
    project: project.key,
    // Its changes are reported as those of its routes, so its own hash is constant.
    declarations: [{ id, kind: "file", name, qualifiedName: name, ...extent, hash: "", visibility: "public" }],
    uses: [],
    unresolved: [],
    counts: { bound: 0, candidates: 0, external: 0, unresolved: 0 },
    importedFrom: "openapi",
  };
}
