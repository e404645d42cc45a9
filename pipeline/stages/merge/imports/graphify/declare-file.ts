import type { Declaration } from "../../../../../schemas/bound.ts";
import type { Position } from "../../../../../schemas/expression.ts";
import type { GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import { isTypeKind, type SymbolKind } from "../../../../../schemas/vocabulary.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import { sha256 } from "../../../../sources/sha256.ts";
import { baseName } from "../../../../text/base-name.ts";
import { compareText } from "../../../../text/compare-text.ts";
import type { Home } from "./locate-nodes.ts";
import { definerAt, lastLineOf, type Outline } from "./outline-source.ts";
import { isFileNode, nameOf } from "./read-label.ts";

type Draft = { -readonly [Key in keyof Declaration]: Declaration[Key] };

const DEEPEST = 32;
const KINDS = new Map<string | undefined, SymbolKind>([
  ["class", "class"],
  ["struct", "struct"],
  ["enum", "enum"],
  ["interface", "interface"],
  ["trait", "interface"],
  ["protocol", "interface"],
]);

/** The declarations of a file that only the graph describes, and which one each node is. A stale node has none. */
export function declareFile(
  { source, outline }: Home,
  nodes: readonly GraphifyNode[],
  parents: ReadonlyMap<GraphifyNode, GraphifyNode>,
): { declarations: Declaration[]; byNode: Map<GraphifyNode, Declaration> } {
  const { repo, path } = source;
  const file: Draft = {
    id: `graphify ${repo} ${path}/`,
    kind: "file",
    name: baseName(path),
    qualifiedName: path,
    line: 1,
    column: 1,
    startLine: 1,
    endLine: Math.max(1, source.text.replace(/\n$/, "").split("\n").length),
    hash: "",
    visibility: "public",
  };
  const own = new Set(nodes);
  const owners = new Set(nodes.map((node) => parents.get(node)));
  const byNode = new Map<GraphifyNode, Draft>();
  const ownerOf = new Map<Draft, Draft>();

  function declare(node: GraphifyNode, depth: number): Draft | undefined {
    if (isFileNode(node)) byNode.set(node, file);
    if (byNode.has(node)) return byNode.get(node);
    const name = nameOf(node);
    const at = outline ? findName(outline, name, node.line) : { line: node.line ?? 1, column: 1 };
    if (!at) return undefined;
    const parent = parents.get(node);
    const owner = (parent && own.has(parent) && depth < DEEPEST ? declare(parent, depth + 1) : undefined) ?? file;
    // Where containment runs in a circle, the way up has come by here.
    if (byNode.has(node)) return byNode.get(node);
    const kind = kindOf(node, owner, owners.has(node), outline && definerAt(outline, at));
    const draft: Draft = {
      id: owner.id + name + (isTypeKind(kind) ? "#" : kind === "function" || kind === "method" ? "()." : "."),
      kind,
      name,
      qualifiedName: owner === file ? name : `${owner.qualifiedName}.${name}`,
      parent: owner.id,
      ...at,
      startLine: outline ? firstLineOf(outline, at.line) : at.line,
      endLine: outline ? lastLineOf(outline, at.line) : at.line,
      hash: "",
      visibility: "public",
    };
    byNode.set(node, draft);
    ownerOf.set(draft, owner);
    return draft;
  }

  for (const node of nodes) declare(node, 0);
  const members = [...ownerOf.keys()].toSorted((a, b) => a.line - b.line || compareText(a.id, b.id));
  if (!outline) {
    // Without the text, a declaration is taken to last until the next.
    for (const [index, member] of members.entries()) {
      member.endLine = Math.max(member.endLine, (members[index + 1]?.line ?? 0) - 1);
      for (let owner = ownerOf.get(member); owner; owner = ownerOf.get(owner))
        owner.endLine = Math.max(owner.endLine, member.endLine);
    }
  }
  const nested = groupBy(members, ({ parent }) => parent);
  for (const draft of [file, ...members]) draft.hash = hashOf(draft, nested.get(draft.id) ?? [], outline);
  return { declarations: [file, ...members], byNode };
}

/** The graph may be older than the file, or give the line of a decorator. */
function findName(outline: Outline, name: string, line: number | null): Position | undefined {
  const word = /[\p{L}\p{N}_$]+(?=[^\p{L}\p{N}_$]*$)/u.exec(name)?.[0] ?? "";
  const places = outline.names.get(word) ?? [];
  const defined = places.filter((at) => definerAt(outline, at));
  const distance = (at: Position): number => Math.abs(at.line - (line ?? 1));
  const [nearest] = (defined.length > 0 ? defined : places).toSorted((a, b) => distance(a) - distance(b));
  // An operator, or a name with a hyphen, is no identifier to look for.
  if (word !== name) return { line: Math.min(line ?? nearest?.line ?? 1, outline.code.length), column: 1 };
  return nearest;
}

function firstLineOf({ code }: Outline, line: number): number {
  let first = line;
  while (/^\s*(@|#\[)/.test(code[first - 2] ?? "")) first--;
  return first;
}

function kindOf(node: GraphifyNode, owner: Declaration, hasMembers: boolean, definer?: string): SymbolKind {
  const isMember = isTypeKind(owner.kind);
  if (node.label.endsWith(")")) return isMember || node.label.startsWith(".") ? "method" : "function";
  const isType = hasMembers || /^_*\p{Lu}(?![\p{Lu}\d]*_)/u.test(nameOf(node));
  return KINDS.get(definer) ?? (isType ? "class" : isMember ? "field" : "variable");
}

function hashOf(declaration: Declaration, nested: readonly Declaration[], outline: Outline | undefined): string {
  const { startLine, endLine, id } = declaration;
  const lines = outline?.written.slice(startLine - 1, endLine) ?? [id];
  for (const member of outline ? nested : [])
    lines.fill("", Math.max(0, member.startLine - startLine), Math.max(0, member.endLine - startLine + 1));
  return sha256(lines.join("").replaceAll(/\s+/g, "")).slice(0, 16);
}
