import { importLine } from "../report/imports-text.ts";
import { counted, counts, more, number } from "../report/phrases.ts";
import type { BuildSummary, Counts } from "./summarise-build.ts";

const LABEL_WIDTH = 12;
const SHOWN_IMPORTS = 12;
const GAP_NOUNS: Readonly<Record<string, string>> = { use: "name", data: "data call" };

export function formatSummary(summary: BuildSummary): string {
  const { repos, degraded, stages } = summary;
  const missing = stages.filter(({ status }) => status === "degraded" || status === "failed");
  const names = repos.map(({ name }) => name).join(", ");
  const lines = [
    "",
    `Published ${degraded ? "a DEGRADED snapshot" : "snapshot"} ${summary.snapshot.slice(0, 12)} of ${names}.`,
    "",
    ...section(
      "Missing",
      missing.map(({ name, status, message }) => `${name} ${status}: ${message}`),
    ),
    ...section("Found", foundLines(summary)),
    ...section("Imported", importLines(summary)),
    ...section("Skipped", skippedLines(summary)),
    ...section("Unresolved", unresolvedLines(summary)),
    ...section("Diagnostics", diagnosticLines(summary)),
    ...section("Warning", summary.warnings),
    "",
    ...section("Try next", summary.next),
  ];
  // Names come from the analysed code, and must not steer the terminal.
  return `${lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n")}\n`;
}

function foundLines({ found }: BuildSummary): string[] {
  const stack = ["screen", "route", "procedure", "table"].map((kind) => counted(found.symbols[kind] ?? 0, kind));
  return [
    `${counted(sum(found.files), "file")}: ${counts(found.files)}`,
    stack.join(", "),
    [
      counted(sum(found.symbols), "symbol"),
      counted(sum(found.edges), "edge"),
      counted(sum(found.findings), "finding"),
    ].join(", "),
  ];
}

function importLines({ imports }: BuildSummary): string[] {
  return [...imports.slice(0, SHOWN_IMPORTS).map(importLine), ...more(imports.length, SHOWN_IMPORTS)];
}

function skippedLines({ skipped }: BuildSummary): string[] {
  if (skipped.length === 0) return ["nothing"];
  return [...new Set(skipped.map(({ reason }) => reason))].map((reason) => {
    const groups = skipped.filter((group) => group.reason === reason);
    return `${reason}: ${counts(Object.fromEntries(groups.map(({ language, files }) => [language, files])))}`;
  });
}

function unresolvedLines({ uses, gaps }: BuildSummary): string[] {
  const joins = Object.entries(gaps).filter(([kind]) => kind !== "use");
  const several = uses.candidates > 0 ? `; ${number(uses.candidates)} more with several candidates` : "";
  return [
    `${number(uses.unresolved)} of ${counted(sum(uses), "name")}${several}`,
    ...(joins.length > 0 ? [joins.map(([kind, count]) => counted(count, GAP_NOUNS[kind] ?? kind)).join(", ")] : []),
  ];
}

function diagnosticLines({ diagnostics: { total, first } }: BuildSummary): string[] {
  return [
    ...first.map(({ repo, path, line, message }) => `${repo}/${path}${line === null ? "" : `:${line}`}: ${message}`),
    ...more(total, first.length),
  ];
}

function section(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => `${(index === 0 ? label : "").padEnd(LABEL_WIDTH)} ${line}`);
}

function sum(byName: Counts): number {
  return Object.values(byName).reduce((total, count) => total + count, 0);
}
