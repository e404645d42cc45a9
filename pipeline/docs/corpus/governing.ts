import type { Corpus, Document, DocumentKind, RepoPath } from "../../../schemas/corpus.ts";
import { compareText } from "../../text/compare-text.ts";
import { hasWildcard } from "../../text/match-glob.ts";
import { compareGlobs, compileGlob } from "./compile-glob.ts";
import { joinPath } from "./join-path.ts";

interface Governor {
  readonly document: Document;
  /** As the document writes it. */
  readonly glob: string;
}

interface Rule extends Governor {
  readonly rank: number;
  readonly matches: (path: string) => boolean;
}

const RETIRED = new Set(["superseded", "deprecated", "abandoned", "rejected"]);
const KINDS: readonly DocumentKind[] = ["spec", "state", "decision", "term"];

/** Neither an archive nor retired. */
export function isInForce({ kind, status, supersededBy }: Document): boolean {
  return kind !== "archive" && supersededBy === null && !RETIRED.has(status ?? "");
}

/** The documents in force that govern a file, closest first, each with its closest glob. The file need not exist. */
export function governing(corpus: Corpus): (file: RepoPath) => Governor[] {
  const roots = new Map(corpus.slices.map(({ name, path }) => [name, path]));
  const claims = corpus.documents
    .filter(isInForce)
    .flatMap((document) =>
      document.appliesTo.map((glob) => ({ document, glob, whole: joinPath(roots.get(document.slice) ?? "", glob) })),
    )
    .toSorted(
      (a, b) =>
        compareGlobs(a.whole, b.whole) ||
        KINDS.indexOf(a.document.kind) - KINDS.indexOf(b.document.kind) ||
        compareText(a.document.id, b.document.id),
    );
  // Filed under the plain segments that they start with, so that a file meets only the rules of its own folders.
  const rules = new Map<string, Rule[]>();
  claims.forEach(({ document, glob, whole }, rank) => {
    const segments = whole.split("/");
    const wild = segments.findIndex(hasWildcard);
    const key = [document.repo, ...(wild === -1 ? segments : segments.slice(0, wild))].join("/");
    if (!rules.has(key)) rules.set(key, []);
    rules.get(key)?.push({ document, glob, rank, matches: compileGlob(whole) });
  });

  return (file) => {
    const path = joinPath(file.path);
    let key = file.repo;
    const near = [...(rules.get(key) ?? [])];
    for (const segment of path.split("/")) {
      key += `/${segment}`;
      for (const rule of rules.get(key) ?? []) near.push(rule);
    }
    const closest = new Map<Document, Governor>();
    for (const { document, glob } of near.filter((it) => it.matches(path)).toSorted((a, b) => a.rank - b.rank)) {
      if (!closest.has(document)) closest.set(document, { document, glob });
    }
    return [...closest.values()];
  };
}
