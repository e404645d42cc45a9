import type { GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import { append } from "../../../../graph/multimap.ts";
import { ANY_NAME } from "../../../../text/scan-names.ts";
import { CONTAINMENT, type Link } from "./declare-nodes.ts";
import { familyOf } from "./family-of.ts";
import type { Home, Locator } from "./locate-nodes.ts";
import { definerAt } from "./outline-source.ts";
import { isFileNode, nameOf } from "./read-label.ts";

/**
 * Graphify makes one node of like names in several files, but keeps each file's link that contains it. Where the source
 * says what is declared there, that gets a node again, and the file's links lead to it. So does a file itself.
 */
export function unfoldNamesakes(links: readonly Link[], locator: Locator): { nodes: GraphifyNode[]; links: Link[] } {
  const copies = new Map<GraphifyNode, { home: Home; node: GraphifyNode }[]>();
  const homeOf = ({ path, source }: Link): Home | undefined => {
    const home = path && source.type === "code" ? locator.ofPath(path, source) : "";
    return typeof home === "string" ? undefined : home;
  };
  const copyIn = (node: GraphifyNode, home: Home): GraphifyNode | undefined =>
    copies.get(node)?.find((copy) => copy.home === home)?.node;

  for (const link of links) {
    const { source, target, path, line } = link;
    const home = homeOf(link);
    if (!home || home.source.language === "other") continue;
    const isAway = (node: GraphifyNode): boolean => locator.ofNode(node) !== home && !copyIn(node, home);
    if (isFileNode(source) && isAway(source))
      append(copies, source, { home, node: { ...source, label: path, path, line: 1 } });
    const name = CONTAINMENT.has(link.relation) && target.type === "code" && isAway(target) && declaredAt(home, link);
    if (!name) continue;
    const label = target.label.replace(nameOf(target), () => name);
    append(copies, target, { home, node: { ...target, label, path, line } });
  }

  function seenFrom(node: GraphifyNode, home: Home): GraphifyNode {
    const own = locator.ofNode(node);
    const isOutOfReach = typeof own === "string" || familyOf(own) !== familyOf(home);
    const kin = isOutOfReach ? (copies.get(node) ?? []).filter((copy) => familyOf(copy.home) === familyOf(home)) : [];
    return copyIn(node, home) ?? (kin.length === 1 ? kin[0]?.node : undefined) ?? node;
  }

  function unfold(link: Link): Link {
    const home = homeOf(link);
    if (!home) return link;
    return { ...link, source: copyIn(link.source, home) ?? link.source, target: seenFrom(link.target, home) };
  }

  return { nodes: [...copies.values()].flat().map(({ node }) => node), links: links.map(unfold) };
}

function declaredAt({ outline }: Home, { line, target }: Link): string | undefined {
  if (!outline || line === null) return undefined;
  const names = [...(outline.code[line - 1] ?? "").matchAll(ANY_NAME)];
  const found =
    names.find(([name]) => name === nameOf(target)) ??
    names.find(({ index }) => definerAt(outline, { line, column: index + 1 }));
  return found?.[0];
}
