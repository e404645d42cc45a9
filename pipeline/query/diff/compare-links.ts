import type { Change } from "../../../schemas/answers/diff.ts";
import type { Relation } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import type { Side } from "./load-side.ts";
import type { Pairing } from "./pairing.ts";

const ACROSS: ReadonlySet<Relation> = new Set(["requests", "executes", "reads", "writes"]);

/**
 * The edges that a symbol has on one side only. Where its code was edited, those to routes and SQL objects are of
 * interest. Where it was not, any are, if both sides have the target: a new or removed one is a change of its own.
 */
export function compareLinks(
  pairing: Pairing,
  was: number,
  now: number,
  isEdited: boolean,
): Pick<Change, "gained" | "lost"> {
  if (haveSameEdges(pairing, was, now)) return { gained: [], lost: [] };
  const { base, head, toHead, toBase } = pairing;
  /** By an override or an overload that only this side has, which is the change to report. */
  function isReplaced(side: Side, symbol: number, name: string): boolean {
    return side.down
      .edgesAt(symbol)
      .map((edge) => targetOf(side, edge))
      .some((target) => side.symbols.short_name[target] === name && !(side === head ? toBase : toHead).has(target));
  }
  function only(side: Side, symbol: number, other: Side, twin: number, across: Map<number, number>): Change["lost"] {
    const { edges, symbols } = side;
    const held = new Set(Array.from(other.down.edgesAt(twin), (edge) => keyOf(other, edge, targetOf(other, edge))));
    const found = new Map<string, Change["lost"][number]>();
    for (const edge of side.down.edgesAt(symbol)) {
      const [relation, target] = [cell(edges.relation, edge), targetOf(side, edge)];
      const counterpart = across.get(target);
      if (edges.confidence[edge] === "possible" || (symbols.is_test[target] && !symbols.is_test[symbol])) continue;
      // An inherited member comes to implement each interface that a subclass names.
      if (relation === "implements" || relation === "overrides") continue;
      if (isEdited ? !ACROSS.has(relation) : counterpart === undefined) continue;
      // The callers of a route with a new path are a broken contract, and no change.
      if (counterpart !== undefined && relation === "requests" && symbols.id[target] !== other.symbols.id[counterpart])
        continue;
      // A file's other edges are its imports.
      if (symbols.kind[symbol] === "file" && !edges.runs[edge]) continue;
      if (counterpart !== undefined && held.has(keyOf(side, edge, counterpart))) continue;
      if (!isEdited && !ACROSS.has(relation) && isReplaced(other, twin, cell(symbols.short_name, target))) continue;
      found.set(keyOf(side, edge, target), { ...symbols.node(target), relation });
    }
    return [...found.values()];
  }
  return { gained: only(head, now, base, was, toBase), lost: only(base, was, head, now, toHead) };
}

/** True of nearly every symbol, and told without building a set. */
function haveSameEdges({ base, head, toHead }: Pairing, was: number, now: number): boolean {
  const before = base.down.edgesAt(was);
  const after = head.down.edgesAt(now);
  if (before.length !== after.length) return false;
  for (let at = 0; at < before.length; at++) {
    const edge = cell(before, at);
    const twin = cell(after, at);
    if (base.edges.relation[edge] !== head.edges.relation[twin]) return false;
    if (toHead.get(targetOf(base, edge)) !== targetOf(head, twin)) return false;
  }
  return true;
}

/** Whether a subclass has a symbol of its own for an inherited member depends on that member, not on its caller. */
function targetOf({ edges, symbols }: Side, edge: number): number {
  const target = cell(edges.target, edge);
  return symbols.origin[target] ?? target;
}

/** Between pieces of code the relation can change with the target alone, as a call becomes a dispatch. */
function keyOf({ edges }: Side, edge: number, target: number): string {
  const relation = cell(edges.relation, edge);
  return ACROSS.has(relation) ? `${target} ${relation}` : `${target}`;
}
