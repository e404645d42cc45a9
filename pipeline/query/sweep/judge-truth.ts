import type { Truth } from "../../../schemas/answers/sweep.ts";
import { cell } from "../../graph/cell.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { EstateText } from "./load-text.ts";
import { type Marked, worldOf } from "./mark-sightings.ts";

/**
 * An answer is the compiler's only if an index covers the symbol, made every link to it, and accounts for every other
 * place in code that has its name. Those places are then known to mean something else, such as a local.
 */
export async function judgeTruth(
  snapshot: Snapshot,
  { graph, language, evidence, evidenceOf }: EstateText,
  subject: readonly number[],
  marked: readonly Marked[],
): Promise<{ truth: Truth; marked: readonly Marked[] }> {
  const lexical = { truth: "lexical", marked } as const;
  const { imported_from } = await snapshot.columns("files", ["imported_from"]);
  const isIndexed = (file: number): boolean => imported_from[file] === "scip";
  const homes = subject.map((symbol) => cell(graph.symbols.file, symbol));
  if (!homes.every(isIndexed)) return lexical;

  const [{ rule }, skipped] = await Promise.all([
    snapshot.columns("edges", ["rule"]),
    snapshot.columns("skipped", ["language", "reason"]),
  ]);
  const world = worldOf(cell(language, cell(homes, 0)));
  const isUnread = Array.from(skipped.reason).some(
    (reason, row) => !NOT_OURS.has(reason) && worldOf(cell(skipped.language, row)) === world,
  );
  const isCompilers = (row: number): boolean =>
    isIndexed(cell(evidence.file, row)) &&
    evidence.confidence[row] === "exact" &&
    rule[cell(evidence.edge, row)] === "scip";
  const uses = subject
    .flatMap((symbol) => Array.from(graph.up.edgesAt(symbol)))
    .flatMap((edge) => Array.from(evidenceOf(edge)))
    .filter((row) => evidence.is_use[row]);
  const isCode = ({ context, file }: Marked): boolean => context === "code" && worldOf(cell(language, file)) === world;
  const isOpen = (it: Marked): boolean => isCode(it) && (!isIndexed(it.file) || it.gap !== undefined);
  if (isUnread || !uses.every(isCompilers) || marked.some(isOpen)) return lexical;

  const settled = (it: Marked): Marked =>
    it.mark === "unresolved" && isCode(it) ? { ...it, mark: "bound_elsewhere", isSuspect: false } : it;
  return { truth: "compiler", marked: marked.map(settled) };
}

/** Why a skipped file is no part of the estate's own code. */
const NOT_OURS: ReadonlySet<string> = new Set(["vendored", "minified", "build output", "excluded by configuration"]);
