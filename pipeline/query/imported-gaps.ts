import type { Answer } from "../../schemas/answers/answer.ts";
import { cell } from "../graph/cell.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Symbols } from "./load-symbols.ts";

/** A Graphify graph does not say what it missed, so an answer gets one gap for each repository where it rests on one. */
export async function importedGaps(
  snapshot: Snapshot,
  symbols: Symbols,
  isConcerned: (symbol: number) => boolean,
): Promise<Answer["gaps"]> {
  const { imported_from } = await snapshot.columns("files", ["imported_from"]);
  if (!Array.from(imported_from).includes("graphify")) return [];
  const byRepo = new Map<string, Answer["gaps"][number]>();
  for (let symbol = 0; symbol < symbols.count; symbol++) {
    const file = cell(symbols.file, symbol);
    if (imported_from[file] !== "graphify" || byRepo.has(cell(symbols.repo, symbol)) || !isConcerned(symbol)) continue;
    const { repo, path, line, name } = symbols.node(symbol);
    const fix = "A Graphify graph misses calls. A SCIP index (--scip) gives the compiler's.";
    byRepo.set(repo, { kind: "use", name, reason: "known_only_from_graphify", fix, repo, path, line });
  }
  return [...byRepo.values()];
}
