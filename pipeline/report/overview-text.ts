import type { OverviewAnswer } from "../../schemas/answers/overview.ts";
import { columns } from "./columns.ts";
import { counted, counts, section } from "./phrases.ts";
import { trendText } from "./trend-text.ts";

export function overviewText(answer: OverviewAnswer): string[] {
  const { repos, kinds, links, skipped } = answer;
  const sum = (byName: Readonly<Record<string, number>>): number => Object.values(byName).reduce((a, b) => a + b, 0);
  const stack = ["screen", "route", "procedure", "table"].map((kind) => counted(kinds[kind] ?? 0, kind));
  const repoRows = repos.map((repo) => [
    repo.name,
    repo.commit?.slice(0, 7) ?? "",
    counted(repo.files, "file"),
    counted(repo.symbols, "symbol"),
    counts(repo.languages),
  ]);
  const health: [string, string][] = [
    ["Names used", counts(answer.uses)],
    ["Gaps", counts(answer.gapKinds)],
    ["Diagnostics", counts(answer.diagnostics)],
    ["Findings", counts(answer.findings)],
  ];
  if (answer.documents) health.push(["Documents", counts(answer.documents)]);
  if (answer.imports) health.push(["Imports", counts(answer.imports)]);
  return [
    `${counted(answer.total, "repository", "repositories")}: ${stack.join(", ")}; ${counted(sum(answer.relations), "edge")}`,
    ...section("Repositories", columns(repoRows)),
    ...section("Between them", columns(links.map((link) => [`${link.from} -> ${link.to}`, counts(link.relations)]))),
    ...section("Skipped", columns(skipped.map((it) => [it.language, counted(it.files, "file"), it.reason]))),
    "",
    ...columns(health.map(([label, text]) => [label, text || "none"])),
    ...trendText(answer.trend),
  ];
}
