import type { Graph, SideEdgeRow, SymbolRow } from "../../../../schemas/tables.ts";
import type { SymbolKind } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import { isDistinctive } from "../../../text/is-distinctive.ts";
import { groupBy } from "../../../graph/multimap.ts";
import type { SymbolTable } from "../code/code-symbol.ts";
import { importedMentions, type OpenName } from "./imported-mentions.ts";

const UNNAMED: ReadonlySet<SymbolKind> = new Set([
  "file",
  "namespace",
  "constructor",
  "template",
  "route",
  "screen",
  "column",
]);
const SQL_OBJECTS: ReadonlySet<SymbolKind> = new Set(["procedure", "sql_function", "table", "view", "synonym"]);
/** A name that one repository declares more often says nothing about which is meant. */
const MOST_IN_A_REPO = 5;

/** Links each distinctive name that nothing binds to its declarations in other repositories. The gap stays. */
export function nameMatches(graph: Graph, table: SymbolTable): SideEdgeRow[] {
  const { files, symbols, gaps } = graph;
  const declared = symbols.filter(
    (it) => it.origin === null && !it.is_test && it.visibility !== "private" && !UNNAMED.has(it.kind),
  );
  const byName = groupBy(declared, (it) => it.short_name);
  const objects = groupBy(
    declared.filter(({ kind }) => SQL_OBJECTS.has(kind)),
    (it) => it.short_name.toLowerCase(),
  );

  function objectsNamed(name: string): SymbolRow[] {
    const [object = "", schema] = name.toLowerCase().split(".").toReversed();
    return (objects.get(object) ?? []).filter(
      (it) => !schema || [object, `${schema}.${object}`].includes(it.name.toLowerCase()),
    );
  }

  const open: OpenName[] = [...gaps, ...importedMentions(graph, table, byName)];
  const matches = new Map<string, SideEdgeRow>();
  for (const { kind, name, symbol: source, file, line, isDoubtful } of open) {
    const namesakes = kind === "use" ? byName.get(name) : kind === "data" ? objectsNamed(name) : undefined;
    if (!namesakes || !isDistinctive(name)) continue;
    const byRepo = groupBy(namesakes, ({ repo }) => repo);
    const confidence = byRepo.size === 1 && !isDoubtful ? "inferred" : "possible";
    for (const [repo, targets] of byRepo) {
      if (repo === cell(files, file).repo || targets.length > MOST_IN_A_REPO) continue;
      for (const { symbol: target } of targets) {
        const key = `${source} ${target}`;
        if (matches.has(key)) continue;
        const score = 1 / byRepo.size;
        matches.set(key, { source, target, relation: "name_match", confidence, score, file, line, written: name });
      }
    }
  }
  return [...matches.values()];
}
