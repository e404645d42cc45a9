import { AuditAnswer, AuditInput, type Figures } from "../../schemas/answers/sweep.ts";
import { isTypeKind, type SymbolKind } from "../../schemas/vocabulary.ts";
import { cell } from "../graph/cell.ts";
import { isDistinctive } from "../text/is-distinctive.ts";
import { ANY_NAME } from "../text/scan-names.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import type { Symbols } from "./load-symbols.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { readTrend } from "./read-trend.ts";
import { compareCallers, share } from "./sweep/compare-callers.ts";
import { loadText } from "./sweep/load-text.ts";
import { markSightings } from "./sweep/mark-sightings.ts";
import { sweepText, type Sighting } from "./sweep/sweep-text.ts";

/** With types. Fields and properties share their names with locals and keys, which would count as missed callers. */
const AUDITED: ReadonlySet<SymbolKind> = new Set(["function", "method", "procedure", "sql_function", "view", "table"]);

export const callerRecallAudit: Query<AuditInput, AuditAnswer> = {
  name: "caller_recall_audit",
  description:
    "Measure how many of the callers that the text shows are in the graph, over distinctive names defined once. " +
    "Use it to learn how far to trust the graph on this estate, and where it is weakest.",
  example: {},
  input: AuditInput,
  output: AuditAnswer,
  needs: [],
  async run(input, host) {
    const { snapshot } = host;
    const shown = page(snapshot, input);
    const estate = await loadText(snapshot);
    const { symbols } = estate.graph;
    const audited = auditedByName(symbols, input.repo);
    const sightings = new Map([...audited.keys()].map((name): [string, Sighting[]] => [name, []]));
    for (const sighting of sweepText(estate, ANY_NAME, (word) => audited.has(word.toLowerCase()))) {
      sightings.get(sighting.word.toLowerCase())?.push(sighting);
    }

    const scored = [...audited].flatMap(([name, symbol]) => {
      const compared = compareCallers(estate, [symbol], markSightings(estate, [symbol], sightings.get(name) ?? []));
      return compared.recall === null ? [] : [{ ...compared, recall: compared.recall, symbol }];
    });
    const imperfect = scored
      .filter(({ suspects }) => suspects > 0)
      .toSorted((a, b) => a.recall - b.recall || b.suspects - a.suspects || symbols.byPlace(a.symbol, b.symbol));
    return {
      ...shown.header(imperfect.length),
      ...figuresOf(scored),
      unmentioned: audited.size - scored.length,
      repos: snapshot.manifest.repos
        .filter(({ name }) => (input.repo ?? name) === name)
        .map(({ name }) => ({
          repo: name,
          ...figuresOf(scored.filter(({ symbol }) => symbols.repo[symbol] === name)),
        })),
      worst: shown.of(imperfect).map(({ symbol, recall, inBoth, suspects, lexicalOnly }) => ({
        ...symbols.node(symbol),
        recall,
        found: inBoth.length,
        missed: suspects,
        example: estate.lineAt(cell(lexicalOnly, 0)),
      })),
      unswept: estate.unswept,
      trend: await readTrend(host, shown, input.repo),
      ...(await findGaps(
        snapshot,
        shown,
        couldReach(
          symbols,
          imperfect.map(({ symbol }) => symbol),
        ),
      )),
    };
  },
};

/** By name in lower case, as SQL compares them. */
function auditedByName(symbols: Symbols, repo: string | undefined): Map<string, number> {
  const keyOf = (symbol: number): string => cell(symbols.short_name, symbol).toLowerCase();
  const isDefinition = (symbol: number): boolean =>
    symbols.origin[symbol] === null && symbols.kind[symbol] !== "constructor";
  const definitions = new Map<string, number>();
  for (const key of symbols.where(undefined, isDefinition).map(keyOf))
    definitions.set(key, (definitions.get(key) ?? 0) + 1);
  const audited = symbols.where(repo, (symbol) => {
    const kind = cell(symbols.kind, symbol);
    if (!isDefinition(symbol) || symbols.is_test[symbol] || !(AUDITED.has(kind) || isTypeKind(kind))) return false;
    return definitions.get(keyOf(symbol)) === 1 && isDistinctive(cell(symbols.short_name, symbol));
  });
  return new Map(audited.map((symbol) => [keyOf(symbol), symbol]));
}

function figuresOf(scored: readonly { readonly recall: number }[]): Figures {
  return {
    symbols: scored.length,
    mean: share(
      scored.reduce((sum, { recall }) => sum + recall, 0),
      scored.length,
    ),
    perfect: scored.filter(({ recall }) => recall === 1).length,
    zero: scored.filter(({ recall }) => recall === 0).length,
  };
}
