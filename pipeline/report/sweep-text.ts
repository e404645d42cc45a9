import {
  Mark,
  type AuditAnswer,
  type DiffAnswer,
  type Figures,
  type Occurrence,
  type ReferenceSetAnswer,
  type Truth,
} from "../../schemas/answers/sweep.ts";
import { columns } from "./columns.ts";
import { aside, counted, headline, number, section, where } from "./phrases.ts";
import { trendText } from "./trend-text.ts";

const spaced = (code: string): string => code.replaceAll("_", " ");
const ratio = (value: number | null): string => value?.toFixed(3) ?? "none";

export function unsweptLines(unswept: number): string[] {
  return unswept > 0
    ? ["", `${counted(unswept, "source file")} could not be searched; \`overview\` says which were skipped.`]
    : [];
}

function truthLines(truth: Truth): string[] {
  return truth === "compiler" ? ["A compiler's index accounts for every use of the name in code."] : [];
}

export function referencesText({ anchors, truth, marks, occurrences, unswept }: ReferenceSetAnswer): string[] {
  function note({ mark, declaration, target, reason }: Occurrence): string {
    const other = mark === "bound_elsewhere" ? (target?.name ?? "") : "";
    return aside(declaration ? "declaration" : "", other, spaced(reason ?? ""));
  }
  const given = Mark.options.filter((mark) => marks[mark]);
  return [
    ...anchors.map(headline),
    ...truthLines(truth),
    given.map((mark) => `${number(marks[mark] ?? 0)} ${spaced(mark)}`).join(", "),
    ...given.flatMap((mark) =>
      section(
        `${spaced(mark)}:`,
        columns(occurrences.filter((it) => it.mark === mark).map((it) => [where(it), it.text + note(it)])),
      ),
    ),
    ...unsweptLines(unswept),
  ];
}

export function diffText(answer: DiffAnswer): string[] {
  const { anchors, recall, totals } = answer;
  const rows = (callers: DiffAnswer["in_both"]): string[] => columns(callers.map((it) => [it.name, where(it.at)]));
  const lexical = answer.lexical_only.map((it) => [
    it.suspect ? "suspect" : "",
    spaced(it.mark),
    where(it.at),
    it.at.text,
  ]);
  return [
    ...anchors.map(headline),
    ...truthLines(answer.truth),
    recall === null
      ? "The text shows no possible caller, so there is no recall."
      : `Recall ${ratio(recall)}: the graph has ${number(totals.in_both)} of ${counted(totals.in_both + totals.suspects, "possible caller")} in the text.`,
    ...section(`Only in the text (${number(totals.lexical_only)})`, columns(lexical)),
    ...section(`Only in the graph (${number(totals.graph_only)})`, rows(answer.graph_only)),
    ...section(`In both (${number(totals.in_both)})`, rows(answer.in_both)),
    ...unsweptLines(answer.unswept),
  ];
}

export function auditText(answer: AuditAnswer): string[] {
  if (answer.symbols === 0)
    return [
      "No distinctive symbol has a possible caller in the text.",
      ...trendText(answer.trend),
      ...unsweptLines(answer.unswept),
    ];
  const row = (name: string, it: Figures): string[] => [
    name,
    number(it.symbols),
    ratio(it.mean),
    number(it.perfect),
    number(it.zero),
  ];
  const worst = answer.worst.flatMap((it) => [
    `${it.found} of ${it.found + it.missed}  ${headline(it)}`,
    `  ${where(it.example)}  ${it.example.text}`,
  ]);
  return [
    ...columns([
      ["Repository", "Symbols", "Mean recall", "Perfect", "Zero"],
      ...answer.repos.map((it) => row(it.repo, it)),
      ...(answer.repos.length > 1 ? [row("(all)", answer)] : []),
    ]),
    ...trendText(answer.trend),
    ...section("Worst, each with a mention that the graph lacks:", worst),
    ...unsweptLines(answer.unswept),
  ];
}
