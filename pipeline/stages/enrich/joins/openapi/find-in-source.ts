import type { Project } from "../../../../../schemas/bound.ts";
import type { ApiDocument } from "../../../../../schemas/openapi-facts.ts";
import { isNativeLanguage, Language } from "../../../../../schemas/vocabulary.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import type { CodeIndex } from "../../code/code-index.ts";
import type { Route } from "../route-table.ts";
import { pairRoutes, type Shape } from "./pair-routes.ts";

interface InSource<Operation> {
  /** The service that the document describes, if its routes were read. */
  readonly service: Project | undefined;
  readonly pairs: ReadonlyMap<Operation, readonly Route[]>;
}

/** Which of the source's routes the operations of one server are. A few paths in common do not make it the same API. */
export function findInSource<Operation extends Shape>(
  document: ApiDocument,
  { operations, isPublic }: { readonly operations: readonly Operation[]; readonly isPublic: boolean },
  routes: readonly Route[],
  code: CodeIndex,
): InSource<Operation> {
  const { describes, repo, name } = document;
  const staysHome = !describes && isInOtherLanguage(repo, code);
  const holds = ({ repo: home, folder }: Project): boolean =>
    home === repo && (folder === "" || name.startsWith(`${folder}/`));
  const candidates = [...groupBy(routes, ({ project }) => project)]
    .filter(([project]) => !project.isTest && (!staysHome || project.repo === repo))
    .map(([project, own]) => ({ project, size: own.length, pairs: pairRoutes(operations, own) }));
  type Candidate = (typeof candidates)[number];

  const isCovered = ({ size, pairs }: Candidate): boolean => pairs.size > 1 && pairs.size * 2 > size;
  const covered = new Set(candidates.filter(isCovered).flatMap(({ pairs }) => [...pairs.keys()]));

  function isDescribed(candidate: Candidate): boolean {
    const { project, pairs } = candidate;
    if (describes) return describes.includes(project.key);
    if (pairs.size * 2 > operations.length) return pairs.size > 1 || !isPublic;
    if (isPublic) return isCovered(candidate) && covered.size * 2 > operations.length;
    return isCovered(candidate) || (holds(project) && pairs.size * 4 >= operations.length);
  }

  const nearness = ({ project }: Candidate): number =>
    holds(project) && project.folder !== "" ? 1 + project.folder.length : 0;
  const [main, ...others] = candidates
    .filter(isDescribed)
    .toSorted(
      (a, b) =>
        nearness(b) - nearness(a) ||
        b.pairs.size - a.pairs.size ||
        Number(b.project.repo === repo) - Number(a.project.repo === repo) ||
        a.size - b.size,
    );
  if (!main) return { service: undefined, pairs: new Map() };
  // A host serves its libraries' routes too, and a gateway's document those of several services.
  const libraries = candidates.filter(({ project }) => code.projects.runTogether(main.project, project));
  const siblings = others.filter(
    ({ pairs }) => [...pairs.keys()].filter((it) => main.pairs.has(it)).length * 2 < pairs.size,
  );
  const pairs = [main, ...libraries, ...siblings].toReversed().flatMap((candidate) => [...candidate.pairs]);
  return { service: main.project, pairs: new Map(pairs) };
}

/** Its service is then one whose routes we do not read, however much another repository's look like them. */
function isInOtherLanguage(repo: string, { estate }: CodeIndex): boolean {
  const languages = [...estate.files, ...estate.skipped].flatMap((file) =>
    file.repo === repo && file.language !== null && file.language !== "openapi" ? [file.language] : [],
  );
  return (
    languages.filter((language) => isNativeLanguage(Language.safeParse(language).data ?? null)).length * 2 <
    languages.length
  );
}
