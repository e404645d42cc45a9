import { LANDMARKS, type TraceAnswer, type TraceEdge, type TraceNode } from "../../schemas/answers/trace.ts";
import { aside, doubt, via, where } from "./phrases.ts";

const UNMARKED = new Set(["method", "function", "constructor"]);

/** From one node to another, in the walk's direction. */
type Links = Map<string, Map<string, TraceEdge[]>>;

interface Branch {
  readonly node: TraceNode;
  readonly parent: string | null;
}

/**
 * Each node is unfolded under the one that it was reached from. Elsewhere it is only mentioned, and only if it leads to
 * a landmark: a procedure must not look as if it touched no table because another got there first.
 */
export function traceTree({ nodes, edges, up }: TraceAnswer): string[] {
  const byId = new Map(nodes.map((node, rank) => [node.id, { node, rank }]));
  const links = linksOf(edges, up);
  const leading = new Set(nodes.filter(({ kind }) => LANDMARKS.includes(kind)).map(({ id }) => id));
  const backwards = linksOf(edges, !up);
  for (const id of leading) for (const earlier of backwards.get(id)?.keys() ?? []) leading.add(earlier);

  const leadingFirst = (a: TraceNode, b: TraceNode): number => Number(leading.has(b.id)) - Number(leading.has(a.id));
  function branchesOf(parent: string): Branch[] {
    return [...(links.get(parent)?.keys() ?? [])]
      .flatMap((id) => byId.get(id) ?? [])
      .filter(({ node }) => node.from === parent || (leading.has(node.id) && node.id !== parent))
      .toSorted((a, b) => leadingFirst(a.node, b.node) || a.rank - b.rank)
      .map(({ node }) => ({ node, parent }));
  }

  const roots = nodes
    .filter(({ id, from }) => (from === null ? branchesOf(id).length > 0 : !byId.has(from)))
    .toSorted(leadingFirst);
  const lines: string[] = [];
  const unfolded = new Set<string>();
  // A stack, because a chain of calls can be deeper than the engine's.
  const pending = roots.toReversed().map((node): [Branch, string, string] => [{ node, parent: null }, "", ""]);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [{ node, parent }, prefix, indent] = next;
    if (parent === null && unfolded.has(node.id)) continue;
    // A member of the anchor was reached from nowhere, so it is unfolded where it first comes up.
    const isUnfolded = node.from === null ? !unfolded.has(node.id) : parent === null || parent === node.from;
    const name = label(node, links.get(parent ?? node.from ?? "")?.get(node.id) ?? []);
    lines.push(`${prefix}${name}  ${isUnfolded ? where(node) : "shown elsewhere"}`);
    if (!isUnfolded) continue;
    unfolded.add(node.id);
    for (const [fromEnd, branch] of branchesOf(node.id).toReversed().entries()) {
      pending.push(fromEnd === 0 ? [branch, `${indent}└ `, `${indent}  `] : [branch, `${indent}├ `, `${indent}│ `]);
    }
  }
  return lines;
}

function linksOf(edges: readonly TraceEdge[], up: boolean): Links {
  const links: Links = new Map();
  for (const edge of edges) {
    const [near, far] = up ? [edge.target, edge.source] : [edge.source, edge.target];
    const onward = links.get(near) ?? new Map<string, TraceEdge[]>();
    links.set(near, onward.set(far, [...(onward.get(far) ?? []), edge]));
  }
  return links;
}

function label(node: TraceNode, edges: readonly TraceEdge[]): string {
  const access = edges.map(({ relation }) => relation).filter((it) => it === "reads" || it === "writes");
  const edge = edges.find(({ confidence }) => confidence === "exact") ?? edges[0];
  const notes = aside(...access, edge ? doubt(edge.confidence) : "", via(edge?.at?.via ?? []), node.test ? "test" : "");
  return `${UNMARKED.has(node.kind) ? "" : `${node.kind} `}${node.name}${notes}`;
}
