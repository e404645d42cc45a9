import type { NightlyReport } from "../../schemas/answers/nightly.ts";
import { diffMarkdown } from "./diff-markdown.ts";
import { code, prose } from "./diff/inert-text.ts";
import { MEASURE_TITLES, measureCells, minuteOf } from "./trend-text.ts";

export function nightlyMarkdown(report: NightlyReport): string {
  const { repos, missing, diff } = report;
  const warnings = [
    ...repos.flatMap(({ repo, fetchedAt, error }) =>
      error === null
        ? []
        : [`**${code(repo)} is stale.** Its sources are those of ${minuteOf(fetchedAt)} UTC. ${prose(error)}`],
    ),
    ...missing.map((what) => `**The snapshot is degraded.** ${prose(what)}`),
  ];
  const blocks = [
    "## Nightly run",
    outcome(report),
    ...warnings.map((warning) => `> ${warning}`),
    ...report.notes.map(prose),
    figures(report),
    ...(diff ? [diffMarkdown(diff).trimEnd()] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function outcome({ snapshot, previous, built, repos }: NightlyReport): string {
  const at = repos.map(({ repo, commit }) => code(commit ? `${repo}@${commit.slice(0, 7)}` : repo)).join(", ");
  const what = `${code(snapshot.slice(0, 12))}, of ${at}`;
  if (previous === null) return `Published the first snapshot, ${what}.`;
  if (previous !== snapshot) return `Published snapshot ${what}.`;
  const scope = repos.some(({ stale }) => stale) ? " in what could be fetched" : "";
  return `Nothing changed${scope}${built ? "" : ", so the build was skipped"}. The snapshot is still ${what}.`;
}

function figures({ trend }: NightlyReport): string {
  const rows = [
    ["Measured (UTC)", ...MEASURE_TITLES.map((title, index) => (index === 0 ? title : `${title} joined`))],
    ["---", ...MEASURE_TITLES.map(() => "---")],
    ...trend.map((point, index) => [minuteOf(point.at), ...measureCells(point, trend[index - 1])]),
  ];
  return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
