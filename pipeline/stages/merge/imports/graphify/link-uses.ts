import type { BoundFile, Declaration, UnresolvedUse, Use } from "../../../../../schemas/bound.ts";
import type { Position } from "../../../../../schemas/expression.ts";
import type { GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import type { ImportCount } from "../../../../../schemas/imports.ts";
import { isTypeKind, type Relation, weakest } from "../../../../../schemas/vocabulary.ts";
import { append, groupBy, memoize } from "../../../../graph/multimap.ts";
import { isDistinctive } from "../../../../text/is-distinctive.ts";
import { CONTAINMENT, type Declared, holderAt, type Link, type Placed } from "./declare-nodes.ts";
import { familyOf } from "./family-of.ts";
import { type Home, type Locator, NO_FILE } from "./locate-nodes.ts";
import { receiverAt } from "./outline-source.ts";
import { nameOf } from "./read-label.ts";
import type { Tally } from "./tally.ts";

type Verdict = readonly [ImportCount["outcome"], string?];

const RELATIONS = new Map<string, Relation>([
  ["calls", "calls"],
  ["instantiates", "constructs"],
  ["inherits", "inherits"],
  ["extends", "inherits"],
  ["implements", "implements"],
]);
/** What Graphify finds by matching names, and so never truly between two languages. */
const BY_NAME = new Set([...RELATIONS.keys(), "uses", "imports", "imports_from"]);
const LIKENESS = /similar_to$|related_to$/;
const NAMESAKE: Verdict = ["dropped", "is about a namesake that Graphify folded into a node of another file"];
const ORDER = { exact: 0, inferred: 1, possible: 2 };

/** The uses that the links stand for, by the file that they stand in. */
export function linkUses(
  links: readonly Link[],
  { files, fates }: Declared,
  locator: Locator,
  tally: Tally,
): { uses: Map<Home, Use[]>; unresolved: Map<Home, UnresolvedUse[]> } {
  const uses = new Map<Home, Use[]>();
  const unresolved = new Map<Home, UnresolvedUse[]>();
  const seen = new Set<string>();
  const boundUses = memoize((bound: BoundFile) => groupBy(bound.uses, ({ target }) => target));
  const statedIn = ({ path, source }: Link): Home | string => (path ? locator.ofPath(path, source) : NO_FILE);
  // Graphify makes one node of like names in several files. Each file still has its link that contains the node.
  const namesakes = new Map<GraphifyNode, (Home | string)[]>();
  for (const link of links) {
    if (CONTAINMENT.has(link.relation) && link.path && statedIn(link) !== locator.ofNode(link.target))
      append(namesakes, link.target, statedIn(link));
  }

  /** Where a link stands in another file than its source, the code there is what depends. */
  function originOf(link: Link, source: Placed, target: Placed | undefined): (Placed & { line: number }) | undefined {
    const home = statedIn(link);
    if (home === source.home || link.path === "") return { ...source, line: link.line ?? source.declaration.line };
    const isFolded = namesakes.get(link.source)?.includes(home) ?? false;
    const isElsewhere = typeof home === "string" || home === target?.home || home.source.language === "other";
    if (isElsewhere && !isFolded && source.declaration.kind !== "file")
      return { ...source, line: source.declaration.line };
    if (typeof home === "string") return undefined;
    const [declarations, line] = [files.get(home) ?? [], link.line ?? 1];
    const declaration = home.outline ? holderAt(declarations, line) : declarations[0];
    return declaration && { home, declaration, line };
  }

  /** Our own reading stands: a link adds only what that could not tell, and never as more than a possibility. */
  function judgeAgainst(bound: BoundFile, { home, declaration: from }: Placed, to: Declaration): Verdict | undefined {
    const isInside = ({ line }: Position): boolean => line >= from.startLine && line <= from.endLine;
    if (boundUses(bound).get(to.id)?.some(isInside)) return ["merged", "is an edge that was read already"];
    if (from.kind === "file" && (to.kind === "file" || home.outline?.names.has(to.name)))
      return ["dropped", "is an import in a file whose uses were read already"];
    const isOpen = bound.unresolved.some((it) => it.name === to.name && isInside(it));
    if (!isOpen && home.outline?.names.get(to.name)?.some(isInside))
      return ["dropped", "names what the binder reads as something else"];
    return undefined;
  }

  function judge(link: Link): Verdict {
    const [source = "", target = ""] = [fates.get(link.source), fates.get(link.target)];
    if (typeof source === "string") return ["dropped", `an end ${source}`];
    const origin = originOf(link, source, typeof target === "string" ? undefined : target);
    if (typeof target === "string") {
      const name = nameOf(link.target);
      // Another repository may declare it. Where there is text, `name_match` reads that.
      if (target === NO_FILE && origin && !origin.home.outline && link.target.label && isDistinctive(name)) {
        const { declaration, line } = origin;
        append(unresolved, origin.home, { from: declaration.id, name, reason: "not_in_the_import", line, column: 1 });
      }
      return ["dropped", `an end ${target}`];
    }
    if (CONTAINMENT.has(link.relation)) {
      if (link.path && statedIn(link) !== target.home) return NAMESAKE;
      const isHeld = source.home === target.home || link.path !== "";
      if (isHeld) return ["merged", "is containment, kept as a symbol's parent"];
    }
    if (LIKENESS.test(link.relation))
      return ["dropped", "says that two things are alike, not that one needs the other"];
    const folded = namesakes.get(link.target);
    if (!origin || folded?.includes(origin.home)) return NAMESAKE;
    const { home, declaration: from } = origin;
    const to = target.declaration;
    if (BY_NAME.has(link.relation) && areStrangers(home, target.home))
      return ["dropped", "joins names in two languages that cannot name each other"];
    if (from.id === to.id && link.relation !== "calls") return ["dropped", "leads from a symbol to itself"];
    if (callsOwnMember(origin, to, files.get(home) ?? []))
      return ["dropped", "leads to another class, where the source calls its own member"];
    const known = home.bound && judgeAgainst(home.bound, origin, to);
    if (known) return known;
    const relation = relationOf(link.relation, from, to);
    const isDoubtful =
      home.bound !== undefined ||
      (home !== target.home && folded?.some((it) => typeof it !== "string" && !areStrangers(it, home)));
    const confidence = weakest(link.confidence, isDoubtful ? "possible" : "exact");
    const use = { from: from.id, target: to.id, relation, confidence, rule: `graphify_${link.relation}` };
    const key = `${from.id}\n${to.id}\n${relation}`;
    if (seen.has(key)) return ["merged", "repeats another link"];
    seen.add(key);
    append(uses, home, { ...use, ...positionOf(origin, to.name) });
    return confidence === link.confidence
      ? ["kept"]
      : ["kept", "is lowered to possible: the binder did not find it, or its target has namesakes"];
  }

  for (const link of links.toSorted((a, b) => ORDER[a.confidence] - ORDER[b.confidence]))
    tally.add("link", ...judge(link));
  return { uses, unresolved };
}

function callsOwnMember(
  { home: { outline }, declaration: from }: Placed,
  to: Declaration,
  all: readonly Declaration[],
): boolean {
  if (!outline || from.kind !== "method" || to.kind !== "method" || to.parent === from.parent) return false;
  const places = (outline.names.get(to.name) ?? []).filter(({ line }) => line > from.line && line <= from.endLine);
  return (
    places.length > 0 &&
    places.every((at) => receiverAt(outline, at) === "self") &&
    all.some(({ parent, name }) => parent === from.parent && name === to.name)
  );
}

function areStrangers(a: Home, b: Home): boolean {
  const families = [familyOf(a), familyOf(b)];
  return families[0] !== families[1] && !families.some((family) => family === "other" || family === "sql");
}

function relationOf(written: string, from: Declaration, to: Declaration): Relation {
  const relation = RELATIONS.get(written) ?? "references";
  if (relation === "calls") return isTypeKind(to.kind) ? "constructs" : relation;
  return relation !== "constructs" && from.kind === "file" ? "references" : relation;
}

/** The target's name inside the source, nearest to the line that the link gives. */
function positionOf({ home: { outline }, declaration, line }: Placed & { line: number }, name: string): Position {
  const [nearest] = (outline?.names.get(name) ?? [])
    .filter((at) => at.line >= declaration.startLine && at.line <= declaration.endLine)
    .toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
  return nearest ?? { line: Math.min(line, outline?.code.length ?? line), column: 1 };
}
