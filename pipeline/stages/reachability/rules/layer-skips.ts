import type { Layer } from "../../../../schemas/layer.ts";
import type { EdgeRow, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { dependencies } from "./dependencies.ts";
import type { Finding, RuleContext } from "./rule.ts";

interface Skip {
  readonly from: readonly Layer[];
  readonly to: Layer;
  readonly over: readonly Layer[];
  /** Up to this share of its peers, a unit that skips is the exception. */
  readonly rare: number;
}

// Many designs let a controller call a repository, and few let it hold SQL.
const SKIPS: readonly Skip[] = [
  { from: ["ui", "api"], to: "data", over: ["service"], rare: 1 / 4 },
  { from: ["ui", "api"], to: "database", over: ["service", "data"], rare: 1 / 2 },
  { from: ["service"], to: "database", over: ["data"], rare: 1 / 4 },
];

/** Every layer handles entities, and a use of a context shows as the tables that it touches. */
const PASSIVE: ReadonlySet<string | null> = new Set(["entity", "context"]);
const MIN_KEEPERS = 1 / 5;

/** Each project is held to its own custom: where hardly any unit goes through the layer between, there is none to skip. */
export function layerSkips(context: RuleContext): Finding[] {
  const { symbols, units, placeOf } = context;
  const layers = new Set(SKIPS.flatMap(({ from }) => from));
  const counts = (edge: EdgeRow): boolean =>
    layers.has(cell(symbols, cell(units, edge.source)).layer) && isDirect(edge, context);
  const links = dependencies(context, counts).map(({ from, to, edge }) => ({
    source: cell(symbols, from),
    target: cell(symbols, to),
    edge,
  }));
  return SKIPS.flatMap(({ from, to, over, rare }) => {
    const own = links.filter(({ source }) => from.includes(source.layer));
    const skips = own.filter(({ target }) => target.layer === to && !PASSIVE.has(target.pattern));
    const skippers = new Set(skips.map(({ source }) => source));
    const keepers = new Set(
      own
        .filter(
          ({ source, target }) => over.includes(target.layer) && !PASSIVE.has(target.pattern) && !skippers.has(source),
        )
        .map((it) => it.source),
    );
    // A call to a member that a repository inherits is the same skip again.
    const viaSubtypes = new Set(
      skips.flatMap(({ source, target }) => basesOf(target, context).map((base) => `${source.symbol} ${base}`)),
    );
    const [skipping, keeping] = [countPeers(skippers), countPeers(keepers)];
    return skips.flatMap(({ source, target, edge }): Finding[] => {
      const [skipped = 0, kept = 0] = [skipping.get(peersOf(source)), keeping.get(peersOf(source))];
      if (viaSubtypes.has(`${source.symbol} ${target.symbol}`)) return [];
      if (kept < (skipped + kept) * MIN_KEEPERS) return [];
      const isRare = skipped <= (skipped + kept) * rare;
      const custom = `${isRare ? "Its peers" : "Some of its peers"} go through the ${over.join(" or ")} layer.`;
      return [
        {
          fingerprint: `layer_skip ${source.id} -> ${target.id}`,
          rule: "layer_skip",
          severity: isRare ? "warning" : "info",
          symbol: source.symbol,
          at: placeOf(edge),
          confidence: "inferred",
          message: `${source.name} (${source.layer}) uses ${target.name} (${to}) directly. ${custom}`,
        },
      ];
    });
  });
}

function isDirect(edge: EdgeRow, { symbols, outgoing, placeOf }: RuleContext): boolean {
  const { relation, confidence, source, target } = edge;
  if (confidence === "possible") return false;
  if (relation === "calls") return cell(symbols, target).kind === "method" || cell(symbols, target).kind === "function";
  if (relation !== "executes" && relation !== "reads" && relation !== "writes") return false;
  // Changing an entity that a repository loaded and saves is an inferred write, and goes through that repository.
  const usesRepository = outgoing(source).some((it) => cell(symbols, it.target).pattern === "repository");
  if (relation === "writes" && confidence === "inferred" && usesRepository) return false;
  return !placeOf(edge)?.via.some((wrapper) => cell(symbols, wrapper).layer === "data");
}

function basesOf({ symbol }: SymbolRow, { outgoing }: RuleContext): number[] {
  return outgoing(symbol).flatMap((it) =>
    it.relation === "inherits" || it.relation === "implements" ? it.target : [],
  );
}

function peersOf({ project, layer }: SymbolRow): string {
  return `${layer} ${project}`;
}

function countPeers(units: Iterable<SymbolRow>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const unit of units) counts.set(peersOf(unit), (counts.get(peersOf(unit)) ?? 0) + 1);
  return counts;
}
