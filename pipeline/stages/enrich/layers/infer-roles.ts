import type { Graph, SymbolRow } from "../../../../schemas/tables.ts";
import { isTypeKind } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { append } from "../../../graph/multimap.ts";
import { evidentRoles } from "./evident-roles.ts";
import { role, type Role } from "./role.ts";
import { roleByFolder, roleByName } from "./role-by-name.ts";

/** Each unit's role: what the graph proves, then what its subtypes and callees suggest, and names last. */
export function inferRoles(graph: Graph, units: Int32Array, code: CodeIndex): ReadonlyMap<number, Role> {
  const { symbols, files } = graph;
  const roles = evidentRoles(graph, units, code);
  const open = symbols.filter(({ symbol, is_test }) => units[symbol] === symbol && !is_test);
  const assign = (roleOf: (row: SymbolRow) => Role | undefined): void => {
    const found = open.filter(({ symbol }) => !roles.has(symbol)).map((row) => [row.symbol, roleOf(row)] as const);
    for (const [unit, given] of found) if (given) roles.set(unit, given);
  };
  const { bases, subtypes, callees } = linksOf(graph, units);
  const known = (list: readonly number[] = []): Role[] => list.flatMap((unit) => roles.get(unit) ?? []);
  const named = ({ kind, short_name }: SymbolRow): Role | undefined =>
    isTypeKind(kind) ? roleByName(short_name) : undefined;
  const likeSubtypes = ({ symbol }: SymbolRow): Role | undefined =>
    agreed(known(subtypes.get(symbol)), subtypes.get(symbol));

  assign(likeSubtypes);
  // A stand-in or a second implementation has the role of its contract.
  assign(({ symbol }) => known(bases.get(symbol))[0]);
  const withComponent = new Set(
    open.filter(({ symbol }) => roles.get(symbol)?.pattern === "component").map(({ file }) => file),
  );
  assign(({ file }) => (withComponent.has(file) ? role("ui") : undefined));
  assign((row) => {
    const below = known(callees.get(row.symbol));
    if (row.root !== null || row.kind === "file") return undefined;
    if (!below.some(({ pattern }) => pattern === "repository" || pattern === "client")) return undefined;
    const hint = named(row);
    return hint && hint.layer !== "other" ? hint : role("service", hint?.pattern);
  });
  assign(named);
  assign(likeSubtypes);
  assign(({ file, kind }) => (kind === "file" ? undefined : roleByFolder(cell(files, file).path)));
  return roles;
}

/** The role that at least half of a type's subtypes have, if none has another layer. */
function agreed(roles: readonly Role[], all: readonly number[] = []): Role | undefined {
  const [first] = roles;
  if (!first || roles.length * 2 < all.length || roles.some(({ layer }) => layer !== first.layer)) return undefined;
  return roles.every(({ pattern }) => pattern === first.pattern) ? first : role(first.layer);
}

function linksOf(
  { symbols, edges }: Graph,
  units: Int32Array,
): Record<"bases" | "subtypes" | "callees", ReadonlyMap<number, readonly number[]>> {
  const [bases, subtypes, callees] = [
    new Map<number, number[]>(),
    new Map<number, number[]>(),
    new Map<number, number[]>(),
  ];
  for (const { source, target, relation, confidence } of edges) {
    if (relation !== "calls" && relation !== "inherits" && relation !== "implements") continue;
    if (confidence === "possible" || cell(symbols, source).is_test) continue;
    if (relation === "calls") append(callees, cell(units, source), cell(units, target));
    else if (units[source] === source) {
      append(bases, source, target);
      append(subtypes, target, source);
    }
  }
  return { bases, subtypes, callees };
}
