import type { DescribeAnswer, Neighbour } from "../../schemas/answers/describe.ts";
import { columns } from "./columns.ts";
import { linkedDocumentLines, standing } from "./document-lines.ts";
import { emittedLines } from "./log-source-text.ts";
import { nodeLines } from "./node-lines.ts";
import { aside, doubt, headline, number, section, via, where } from "./phrases.ts";

type Fact = readonly [label: string, value: string | null];

export function describeText(answer: DescribeAnswer): string[] {
  if (answer.document) return documentText(answer, answer.document);
  const { node, declarations, members, incoming, outgoing, totals } = answer;
  const facts: Fact[] = [
    ["id", node.id],
    ["signature", node.signature?.replace(/\s+/g, " ") ?? null],
    ["project", node.project],
    ["layer", `${node.layer}${aside(node.pattern ?? "")}`],
    ["entry point", node.root],
    ["inherits", node.origin && headline(node.origin)],
    ...declarations.filter((it) => where(it) !== where(node)).map((it): [string, string] => ["also at", where(it)]),
  ];
  return [
    ...opening(answer, facts),
    ...linkedDocumentLines("Governed by", answer.specs, answer.totalSpecs),
    ...linkedDocumentLines("Motivated by", answer.decisions, answer.totalDecisions),
    ...emittedLines(answer),
    ...section(`Members (${number(totals.members)})`, nodeLines(members)),
    ...section(`Used by (${number(totals.incoming)})`, neighbourLines(incoming, "to")),
    ...(totals.incoming === 0 ? ["", "No use of it was found."] : []),
    ...section(`Uses (${number(totals.outgoing)})`, neighbourLines(outgoing, "from")),
  ];
}

function documentText(answer: DescribeAnswer, document: NonNullable<DescribeAnswer["document"]>): string[] {
  const { outgoing, totals } = answer;
  const facts: Fact[] = [
    ["id", document.id],
    ["kind", document.documentKind + aside(standing(document))],
    ["slice", answer.node.project],
    ["applies to", document.appliesTo.join(", ")],
  ];
  const rows = outgoing.map(({ node, rule, confidence }) => [
    node.kind,
    node.name,
    rule + aside(doubt(confidence)),
    where(node),
  ]);
  const title = outgoing[0]?.relation === "governs" ? "Governs" : "Motivates";
  return [
    ...opening(answer, facts),
    ...section(`${title} (${number(totals.outgoing)})`, columns(rows)),
    ...(totals.outgoing === 0 ? ["", "It is linked to no code of the snapshot."] : []),
  ];
}

function opening({ node, declarations }: DescribeAnswer, facts: readonly Fact[]): string[] {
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
