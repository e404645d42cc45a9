import type { DescribeAnswer } from "../../schemas/answers/describe.ts";
import type { LogMatch, LogSourceAnswer, Seen } from "../../schemas/answers/log-source.ts";
import { columns } from "./columns.ts";
import { aside, counted, doubt, more, number, section, where } from "./phrases.ts";

const LONGEST_TEMPLATE = 120;

export function logSourceText(answer: LogSourceAnswer): string[] {
  const { matches, lines, total } = answer;
  const all = lines.matched + lines.ambiguous + lines.unmatched;
  const several = lines.ambiguous > 0 ? `, and ${number(lines.ambiguous)} to several places` : "";
  const above = (
    [
      [answer.screens, answer.totalScreens],
      [answer.routes, answer.totalRoutes],
    ] as const
  ).flatMap(([nodes, count]) => [
    ...nodes.map((node) => [node.kind, node.name + aside(doubt(node.confidence)), where(node)]),
    ...more(count, nodes.length).map((text) => [nodes[0]?.kind ?? "", text]),
  ]);
  const notes = [
    total === 0 && "A library may have written it, or a statement with too little fixed text to be recognised.",
    total > 0 && above.length === 0 && "No screen or route above it was found.",
    !answer.templatesStored && "The snapshot was built with storeSource: false, so only stack frames can be found.",
    !answer.logsImported && "No logs were imported, so there are no counts or times.",
  ].filter((note) => note !== false);
  return [
    `${number(lines.matched)} of ${counted(all, "line")} led to code${several}.`,
    ...section("Code:", columns(matches.flatMap(matchRows))),
    ...section(
      `Reached from ${counted(answer.totalScreens, "screen")}, ${counted(answer.totalRoutes, "route")}:`,
      columns(above),
    ),
    ...(notes.length > 0 ? ["", ...notes] : []),
  ];
}

/** For `describe`. */
export function emittedLines({ emitted, totalEmitted = 0 }: DescribeAnswer): string[] {
  if (!emitted) return [];
  if (totalEmitted === 0) return ["", "It was not seen in the imported logs."];
  const rows = emitted.map((edge) => [
    edge.rule === "logs_frame" ? "stack frame" : edge.template === null ? "message" : quoted(edge.template),
    where(edge) + aside(seenText(edge), doubt(edge.confidence)),
  ]);
  return section(`Seen in logs (${number(totalEmitted)})`, [...columns(rows), ...more(totalEmitted, rows.length)]);
}

function matchRows({ inputLine, kind, ambiguous, sources, totalSources }: LogMatch): string[][] {
  const label = [`line ${inputLine}`, kind];
  const rows = sources.map((source) => [
    ...(ambiguous ? ["", ""] : label),
    source.node.name,
    [where(source), ...(source.template === null ? [] : [quoted(source.template)])].join("  ") +
      aside(ambiguous ? "" : doubt(source.confidence), source.seen ? seenText(source.seen) : ""),
  ]);
  if (!ambiguous) return rows;
  return [
    [...label, `ambiguous: one of ${number(totalSources)}`],
    ...rows,
    ...more(totalSources, sources.length).map((text) => ["", "", text]),
  ];
}

function seenText({ count, lastSeen }: Seen): string {
  return `seen ${counted(count, "time")}${lastSeen === null ? "" : `, last at ${lastSeen}`}`;
}

function quoted(template: string): string {
  const text = template.replace(/\s+/g, " ");
  return `"${text.length > LONGEST_TEMPLATE ? `${text.slice(0, LONGEST_TEMPLATE)}...` : text}"`;
}
