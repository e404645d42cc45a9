import type { FindSimilarInput } from "../../../schemas/answers/similar.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { cell } from "../../graph/cell.ts";
import { matchPaths } from "../../graph/match-paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { compareText } from "../../text/compare-text.ts";
import { loadSymbols, reposNamed } from "../load-symbols.ts";

/** Whether a symbol passes the filters. A repository or pattern that the snapshot lacks is refused. */
export async function resultFilter(
  snapshot: Snapshot,
  { inRepo: repo, layer, pattern, path }: Pick<FindSimilarInput, "inRepo" | "layer" | "pattern" | "path">,
): Promise<(symbol: number) => boolean> {
  reposNamed(snapshot, repo);
  const [symbols, roles] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("symbols", ["layer", "pattern"]),
  ]);
  if (pattern !== undefined && !Array.from(roles.pattern).includes(pattern)) {
    const known = [...new Set(Array.from(roles.pattern))].filter((it) => it !== null).toSorted(compareText);
    const fix = known.length > 0 ? `Use one of: ${known.join(", ")}.` : "Leave the pattern out.";
    throw new UserError(`Nothing has the pattern "${pattern}".`, fix);
  }
  const matches = path === undefined ? undefined : matchPaths([path.replaceAll("\\", "/").replace(/^\.\//, "")]);
  const inPath = matches && Array.from(symbols.files.path, (_, file) => matches(symbols.place(file, 1)));
  return (symbol) =>
    (repo === undefined || symbols.repo[symbol] === repo) &&
    (layer === undefined || roles.layer[symbol] === layer) &&
    (pattern === undefined || roles.pattern[symbol] === pattern) &&
    (!inPath || cell(inPath, cell(symbols.file, symbol)));
}
