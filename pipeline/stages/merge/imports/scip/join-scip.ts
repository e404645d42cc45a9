import type { BoundEstate, BoundFile, Project } from "../../../../../schemas/bound.ts";
import type { Diagnostic, Estate } from "../../../../../schemas/estate.ts";
import type { ImportCount, ImportFile } from "../../../../../schemas/imports.ts";
import { OCCURRENCE_WIDTH, type ScipFacts } from "../../../../../schemas/scip-facts.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import { compareText } from "../../../../text/compare-text.ts";
import { bindFile } from "./bind-file.ts";
import { linkSymbols } from "./link-symbols.ts";
import { locateDocuments } from "./locate-documents.ts";
import { type IndexedFile, matchDocuments } from "./match-documents.ts";
import { overruleFile } from "./overrule-file.ts";
import { type Count, startTally } from "./start-tally.ts";

interface Joined {
  readonly estate: Estate;
  readonly bound: BoundEstate;
}

export function joinScip(
  { estate, bound }: Joined,
  file: Pick<ImportFile, "repo" | "name">,
  facts: ScipFacts,
): Joined & { counts: ImportCount[] } {
  const { count, counts } = startTally();
  const indexed = indexedFiles({ estate, bound }, file, facts, count);
  const links = linkSymbols(indexed);
  const names = new Set(
    [...links.definitions.keys()].flatMap(({ descriptors }) =>
      descriptors.slice(-1).flatMap(({ name, suffix }) => (["type", "term", "method"].includes(suffix) ? name : [])),
    ),
  );
  const { repo } = file;
  const project: Project = {
    key: `${repo}/${repo}`,
    kind: "imported",
    repo,
    folder: "",
    references: [],
    packages: [],
    isTest: false,
    entryFiles: [],
  };
  const files = new Map<string, BoundFile>(bound.files.map((it) => [it.file, it]));
  for (const it of indexed) {
    if (!it.own) files.set(it.source.key, { ...bindFile(it, links, names, count), project: project.key });
    else if (!it.change) files.set(it.source.key, overruleFile(it, it.own, links, count));
  }
  const isNew =
    files.size > bound.files.length &&
    !bound.projects.some(({ kind, key }) => kind === project.kind && key === project.key);
  return {
    estate,
    bound: {
      projects: isNew ? [...bound.projects, project] : bound.projects,
      files: [...files.values()],
      diagnostics: [...bound.diagnostics, ...indexed.flatMap((it) => staleness(it, file.name))],
    },
    counts: counts(),
  };
}

function indexedFiles(
  { estate, bound }: Joined,
  file: Pick<ImportFile, "repo" | "name">,
  facts: ScipFacts,
  count: Count,
): IndexedFile[] {
  const sources = estate.files.filter(({ repo, language }) => repo === file.repo && language !== null);
  const locate = locateDocuments(facts, sources, file.name);
  const match = matchDocuments(facts, sources);
  // A file that an earlier index was too old for has no symbols yet.
  const isBare = ({ declarations }: BoundFile): boolean =>
    declarations.length === 1 && (declarations[0]?.id.startsWith("scip ") ?? false);
  const own = new Map(bound.files.filter((it) => !isBare(it)).map((it) => [it.file, it]));
  const indexed = new Map<string, IndexedFile>();
  for (const document of facts.documents) {
    const source = locate(document.path);
    const isRepeated = source !== undefined && indexed.has(source.key);
    const matched =
      source && !isRepeated && document.occurrences.length > 0
        ? match(document, source, own.get(source.key))
        : undefined;
    if (matched) indexed.set(matched.source.key, matched);
    const unused = !source ? "no_such_source" : isRepeated ? "repeated_document" : "no_occurrences";
    const reason = matched ? (matched.change ? "changed_since_indexed" : null) : unused;
    count("document", reason ? "dropped" : matched?.own ? "merged" : "kept", reason);
    if (reason) count("occurrence", "dropped", reason, document.occurrences.length / OCCURRENCE_WIDTH);
    count("occurrence", "dropped", "no_symbol_or_range", document.unusable);
  }
  if (indexed.size === 0) {
    throw new UserError(
      `None of its documents has occurrences in a source file of ${file.repo}.`,
      "Looked for their paths at the repository's root, below it and above it. Name the repository that was indexed.",
    );
  }
  return [...indexed.values()].toSorted((a, b) => compareText(a.source.key, b.source.key));
}

function staleness({ source, own, change }: IndexedFile, index: string): Diagnostic[] {
  const result = own ? "throughline's own binder is used for it" : "its symbols are left out";
  const message = `Changed since ${index} was made, so ${result}. Run the indexer again.`;
  return change ? [{ file: source.key, line: change.line, code: "changed_since_indexed", message }] : [];
}
