import type { Affected } from "../../../schemas/answers/diff.ts";
import { isTypeKind, type SymbolKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { reach } from "../../graph/reach.ts";
import { type Edit, primaryConstructor } from "./find-edits.ts";
import type { Side } from "./load-side.ts";

export interface Hit extends Pick<Affected, "how" | "confidence"> {
  readonly symbol: number;
  readonly hop: number;
}

/** Who feels it next: whoever runs it, runs or reads it, names it in any way, or writes to it. */
type Effect = "behaviour" | "value" | "declaration" | "trigger";

const VALUE_KINDS: ReadonlySet<SymbolKind> = new Set(["variable", "field", "property", "enum_member"]);

/** What runs an edited symbol, and then what only uses it. The symbol itself is among them. */
export function findAffected(side: Side, symbol: number, edit: Edit): Hit[] {
  const { runs, uses } = startsOf(side, symbol, edit);
  const hits = walkUp(side, runs, "runs");
  const known = new Set(hits.map((hit) => hit.symbol));
  return hits.concat(
    walkUp(side, [...uses, ...(edit.registered ?? [])], "uses").filter((hit) => !known.has(hit.symbol)),
  );
}

function startsOf(side: Side, symbol: number, edit: Edit): Record<Hit["how"], number[]> {
  const { symbols, up } = side;
  const kind = cell(symbols.kind, symbol);
  if (edit.change !== "changed") return { runs: [symbol, ...edit.members], uses: [] };
  // No statement that worked can name a new column.
  const onlyGrows = edit.aspects.join() === "columns" && edit.columns.every(({ change }) => change === "added");
  if (onlyGrows || kind === "sql_type") return { runs: [], uses: [symbol] };

  const codeIn = (type: number): number[] => side.members(type).filter((member) => symbols.has_body[member]);
  // A heading holds attributes and bases, which decide how every member runs.
  if (isTypeKind(kind)) return { runs: [symbol, ...codeIn(symbol)], uses: [symbol] };
  const type = cell(symbols.parent, symbol);
  if (kind !== "constructor" || type === null) return { runs: [symbol], uses: [] };
  // A container or the framework makes such objects, so no edge leads from their users to the constructor.
  const isInjected = up.edgesAt(symbol).every((edge) => symbols.is_test[cell(up.far, edge)]);
  return { runs: [symbol], uses: isInjected || primaryConstructor(side, type) === symbol ? codeIn(type) : [] };
}

export function walkUp(side: Side, from: readonly number[], how: Hit["how"]): Hit[] {
  const { symbols, edges, up } = side;
  function effectOf(symbol: number): Effect {
    const kind = cell(symbols.kind, symbol);
    if (how === "uses" && (isTypeKind(kind) || kind === "sql_type")) return "declaration";
    return VALUE_KINDS.has(kind) ? "value" : "behaviour";
  }
  function follow(edge: number, effect: Effect): Effect | undefined {
    const [relation, source, target] = [edges.relation[edge], cell(edges.source, edge), cell(edges.target, edge)];
    // A test's stand-in for an interface never runs in the product.
    if (symbols.is_test[target] && !symbols.is_test[source]) return undefined;
    if (effect === "trigger" && relation !== "writes") return undefined;
    const isName = relation === "references" || relation === "calls" || relation === "constructs";
    if (!edges.runs[edge] && (effect === "behaviour" || !isName)) return undefined;
    if (relation === "triggers") return "trigger";
    const kind = cell(symbols.kind, source);
    if (kind === "type_alias" || kind === "delegate") return how === "uses" ? "declaration" : undefined;
    // A field that merely has a changed type holds what it held.
    return VALUE_KINDS.has(kind) && effect !== "declaration" ? "value" : "behaviour";
  }
  const own = from.flatMap((symbol) => [symbol].concat(Array.from(side.heirs(symbol))));
  const starts = new Map(own.map((symbol) => [symbol, effectOf(symbol)]));
  const reached = reach(up, { starts, follow, depth: Infinity, weakest: "possible" });
  return [
    ...[...starts.keys()].map((symbol): Hit => ({ symbol, how, hop: 0, confidence: "exact" })),
    ...[...reached].map(([symbol, { hop, confidence }]): Hit => ({ symbol, how, hop, confidence })),
  ];
}
