import type { SymbolRow } from "../../../schemas/tables.ts";
import type { Community } from "./find-communities.ts";
import type { Network } from "./network.ts";

/** Each is named after the top-level declaration that carries most of its links; namesakes add their project. */
export function nameCommunities(
  communities: readonly Community[],
  network: Network,
  nodes: readonly SymbolRow[],
  symbols: readonly SymbolRow[],
): string[] {
  const leaders = communities.map(({ members, isRemainder }) => {
    const leader = leaderOf(members, network, nodes, symbols);
    const project = lastSegment(leader.project) || leader.repo;
    const name = leader.kind === "file" ? lastSegment(leader.name) : leader.name;
    return isRemainder ? { name: `Rest of ${project}`, project } : { name, project };
  });
  const projects = new Map<string, Set<string>>();
  for (const { name, project } of leaders) projects.set(name, (projects.get(name) ?? new Set<string>()).add(project));
  return leaders.map(({ name, project }) => (projects.get(name)!.size > 1 ? `${name} (${project})` : name));
}

function leaderOf(
  members: readonly number[],
  network: Network,
  nodes: readonly SymbolRow[],
  symbols: readonly SymbolRow[],
): SymbolRow {
  const inside = new Set(members);
  const scores = new Map<SymbolRow, number>();
  for (const node of members) {
    const owner = outermost(nodes[node]!, symbols);
    let links = 1;
    for (const neighbour of network[node]!.keys()) if (inside.has(neighbour)) links++;
    // What is tested makes a better name than its tests.
    scores.set(owner, (scores.get(owner) ?? 0) + (owner.is_test ? links / 10 : links));
  }
  return [...scores].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

function outermost(symbol: SymbolRow, symbols: readonly SymbolRow[]): SymbolRow {
  const parent = symbol.parent === null ? undefined : symbols[symbol.parent];
  return !parent || parent.kind === "file" || parent.kind === "namespace" ? symbol : outermost(parent, symbols);
}

function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
