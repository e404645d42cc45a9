import type { DescribeAnswer, Neighbour } from "../../schemas/answers/describe.ts";
import { columns } from "./columns.ts";
import { nodeLines } from "./node-lines.ts";
import { aside, doubt, headline, number, section, via, where } from "./phrases.ts";

export function describeText({ node, declarations, members, incoming, outgoing, totals }: DescribeAnswer): string[] {
  const facts: [string, string | null][] = [
    ["id", node.id],
    ["signature", node.signature?.replace(/\s+/g, " ") ?? null],
    ["project", node.project],
    ["layer", `${node.layer}${aside(node.pattern ?? "")}`],
    ["entry point", node.root],
    ["inherits", node.origin && headline(node.origin)],
    ...declarations.filter((it) => where(it) !== where(node)).map((it): [string, string] => ["also at", where(it)]),
  ];
  const sources = declarations.flatMap((it) => {
    const width = String(it.endLine).length;
    const lines = it.source
      ?.split("\n")
      .map((text, index) => `${String(it.startLine + index).padStart(width)}  ${text}`);
    return section(where(it), lines ?? []);
  });
  return [
    headline(node),
    ...columns(facts.flatMap(([label, value]) => (value ? [[label, value]] : []))).map((line) => `  ${line}`),
    ...sources,
    ...section(`Members (${number(totals.members)})`, nodeLines(members)),
    ...section(`Used by (${number(totals.incoming)})`, neighbourLines(incoming, "to")),
    ...(totals.incoming === 0 ? ["", "No use of it was found."] : []),
    ...section(`Uses (${number(totals.outgoing)})`, neighbourLines(outgoing, "from")),
  ];
}

function neighbourLines(neighbours: readonly Neighbour[], side: "to" | "from"): string[] {
  return columns(
    neighbours.map(({ node, member, relation, confidence, evidence, totalEvidence }) => {
      const [first] = evidence;
      const others = totalEvidence > 1 ? ` +${totalEvidence - 1}` : "";
      const notes = aside(member === null ? "" : `${side} ${member}`, doubt(confidence), via(first?.via ?? []));
      return [relation, node.name, `${where(first ?? node)}${others}${notes}`];
    }),
  );
}
