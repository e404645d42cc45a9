import type { Reached, TraceAnswer, TraceEdge, TraceNode } from "../../schemas/answers/trace.ts";
import { columns } from "./columns.ts";
import { aside, counted, doubt, headline, more, section, via, where } from "./phrases.ts";

const UNMARKED = new Set(["method", "function", "constructor"]);

export function traceText(answer: TraceAnswer): string[] {
  const { anchors, up, reached } = answer;
  const verb = up ? "Reached from" : "Reaches";
  const summary = reached.map(({ kind, total }) => counted(total, kind)).join(", ");
  const tree = treeLines(answer);
  return [
    ...anchors.map(headline),
    ...section(`${verb} ${summary}:`, reachedLines(reached, up)),
    ...(reached.length === 0 && tree.length > 0 ? ["", `${verb} no screen, route, procedure or table.`] : []),
    ...section(up ? "What runs it:" : "What it runs:", tree),
    ...(tree.length === 0 && answer.cursor === null && answer.total === answer.nodes.length
      ? ["", `Nothing ${up ? "that runs it" : "that it runs"} was found. \`describe\` also shows mere references.`]
      : []),
  ];
}

function reachedLines(reached: readonly Reached[], up: boolean): string[] {
  return columns(
    reached.flatMap(({ kind, total, nodes }) => [
      ...nodes.map((node) => [
        kind,
        node.name + aside(...(up ? [] : node.access), doubt(node.confidence)),
        where(node),
      ]),
      ...more(total, nodes.length).map((text) => [kind, text]),
    ]),
  );
}

/** Each node once, under the node that it was reached from. */
function treeLines({ nodes, edges, up }: TraceAnswer): string[] {
  const onPage = new Set(nodes.map(({ id }) => id));
  const children = new Map<string | null, TraceNode[]>();
  for (const node of nodes) {
    const parent = node.from !== null && onPage.has(node.from) ? node.from : null;
    const siblings = children.get(parent) ?? [];
    siblings.push(node);
    children.set(parent, siblings);
  }
  const links = new Map<string, TraceEdge[]>();
  for (const edge of edges) {
    const key = up ? `${edge.target}\n${edge.source}` : `${edge.source}\n${edge.target}`;
    links.set(key, [...(links.get(key) ?? []), edge]);
  }

  const lines: string[] = [];
  const roots = (children.get(null) ?? []).filter(({ id, from }) => from !== null || children.has(id));
  // A stack, because a chain of calls can be deeper than the engine's.
  const pending = roots.toReversed().map((node) => ({ node, branch: "", indent: "" }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, branch, indent } = next;
    lines.push(branch + label(node, links.get(`${node.from}\n${node.id}`) ?? []));
    for (const [fromEnd, child] of (children.get(node.id) ?? []).toReversed().entries()) {
      const [own, below] = fromEnd === 0 ? ["└ ", "  "] : ["├ ", "│ "];
      pending.push({ node: child, branch: indent + own, indent: indent + below });
    }
  }
  return lines;
}

function label(node: TraceNode, edges: readonly TraceEdge[]): string {
  const access = edges.map(({ relation }) => relation).filter((it) => it === "reads" || it === "writes");
  const edge = edges.find(({ confidence }) => confidence === "exact") ?? edges[0];
  const notes = aside(...access, edge ? doubt(edge.confidence) : "", via(edge?.at?.via ?? []), node.test ? "test" : "");
  return `${UNMARKED.has(node.kind) ? "" : `${node.kind} `}${node.name}${notes}  ${where(node)}`;
}
