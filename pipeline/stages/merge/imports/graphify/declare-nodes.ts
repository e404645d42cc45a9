import type { BoundFile, Declaration } from "../../../../../schemas/bound.ts";
import type { GraphifyLink, GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import { append } from "../../../../graph/multimap.ts";
import { declareFile } from "./declare-file.ts";
import type { Home, Locator } from "./locate-nodes.ts";
import { isFileNode, nameOf } from "./read-label.ts";
import type { Tally } from "./tally.ts";

export interface Placed {
  readonly home: Home;
  readonly declaration: Declaration;
}

export interface Declared {
  /** The first of each file's is its own. */
  readonly files: ReadonlyMap<Home, readonly Declaration[]>;
  /** A string says why the node was dropped. */
  readonly fates: ReadonlyMap<GraphifyNode, Placed | string>;
}

/** A link with its ends looked up. */
export interface Link extends Omit<GraphifyLink, "source" | "target"> {
  readonly source: GraphifyNode;
  readonly target: GraphifyNode;
}

export const CONTAINMENT: ReadonlySet<string> = new Set(["contains", "method", "defines", "has_method"]);

/** Makes each node a new symbol, or finds the one that its file already has. */
export function declareNodes(
  {
    nodes,
    namesakes,
    links,
  }: { nodes: readonly GraphifyNode[]; namesakes: readonly GraphifyNode[]; links: readonly Link[] },
  locator: Locator,
  tally: Tally,
): Declared {
  const fates = new Map<GraphifyNode, Placed | string>();
  const byHome = new Map<Home, GraphifyNode[]>(locator.unread().map((home) => [home, []]));
  const unfolded = new Set(namesakes);
  const itemOf = (node: GraphifyNode): string => (unfolded.has(node) ? "namesake" : "node");
  for (const node of [...nodes, ...namesakes]) {
    const home = locator.ofNode(node);
    if (typeof home === "string") fates.set(node, home);
    else append(byHome, home, node);
  }
  const parents = new Map<GraphifyNode, GraphifyNode>();
  for (const { source, target, relation } of links) {
    if (!CONTAINMENT.has(relation) || source === target || isFileNode(source)) continue;
    if (locator.ofNode(source) === locator.ofNode(target)) parents.set(target, source);
  }

  const files = new Map<Home, readonly Declaration[]>();
  for (const [home, own] of byHome) {
    const { declarations, byNode } = home.bound ? matchFile(home.bound, own, parents) : declareFile(home, own, parents);
    files.set(home, declarations);
    const seen = new Set<string>();
    for (const node of own) {
      const declaration = byNode.get(node);
      const missing = home.bound ? "is a local, or no longer in its file" : "is no longer in its file";
      fates.set(node, declaration ? { home, declaration } : missing);
      if (!declaration) continue;
      if (home.bound) tally.add(itemOf(node), "merged", "is a symbol that was read already");
      else if (seen.has(declaration.id)) tally.add(itemOf(node), "merged", "has the name and place of another");
      else tally.add(itemOf(node), "kept");
      seen.add(declaration.id);
    }
  }
  for (const [node, fate] of fates) if (typeof fate === "string") tally.add(itemOf(node), "dropped", fate);
  return { files, fates };
}

function matchFile(
  { declarations }: BoundFile,
  nodes: readonly GraphifyNode[],
  parents: ReadonlyMap<GraphifyNode, GraphifyNode>,
): { declarations: readonly Declaration[]; byNode: Map<GraphifyNode, Declaration | undefined> } {
  const byName = new Map<string, Declaration[]>();
  for (const it of declarations.slice(1)) for (const name of [it.name, it.qualifiedName]) append(byName, name, it);
  function match(node: GraphifyNode): Declaration | undefined {
    if (isFileNode(node)) return declarations[0];
    const name = nameOf(node).replaceAll(/[[\]"]/g, "");
    const parent = parents.get(node);
    const namesakes = (parent && byName.get(`${nameOf(parent)}.${name}`)) ?? byName.get(name) ?? [];
    const distance = ({ line }: Declaration): number => Math.abs(line - (node.line ?? 1));
    // A local must not be taken for a property of the same name elsewhere in the file.
    const fits = (it: Declaration): boolean =>
      (it.kind !== "property" && it.kind !== "field") || !!parent || distance(it) < 2;
    return namesakes.filter(fits).toSorted((a, b) => distance(a) - distance(b))[0];
  }
  return { declarations, byNode: new Map(nodes.map((node) => [node, match(node)])) };
}

/** The innermost declaration around a line; the first is the file's own. */
export function holderAt(declarations: readonly Declaration[], line: number): Declaration | undefined {
  return declarations.reduce<Declaration | undefined>(
    (best, it) => (it.startLine <= line && line <= it.endLine && it.startLine >= (best?.startLine ?? 0) ? it : best),
    declarations[0],
  );
}
