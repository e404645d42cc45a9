import type { NeedEvidence } from "../../../schemas/answers/learning.ts";
import { DIMENSIONS, type RubricRow, TOP_SCORE } from "../../../schemas/rubric.ts";
import { cell } from "../../graph/cell.ts";
import { groupBy } from "../../graph/multimap.ts";
import { meanOf } from "../../vectors/mean-of.ts";
import { hasRows } from "../has-rows.ts";
import { findExample } from "./find-example.ts";
import { absentFor, type Gap, type GapDetail, gapKey, type Measured, rounded } from "./gap.ts";
import { loadScores, type Scores } from "./load-scores.ts";
import { mainTeam } from "./main-team.ts";
import type { Scope } from "./open-scope.ts";

/** A dimension under target for an owner, repository and layer: `max(0, target - mean) * log10(samples + 1)`. */
export async function rubricGaps(scope: Scope): Promise<Measured> {
  const { snapshot, symbols, settings } = scope;
  if (!hasRows(snapshot, "rubric")) return absentFor("rubric", "The snapshot has no scored callable or procedure.");
  const scores = await loadScores(snapshot);
  const repoOf = ({ file }: RubricRow): string => cell(symbols.files.repo, file);
  const identify = (row: RubricRow): Pick<Gap, "signal" | "subject" | "repo" | "layer" | "owner"> => ({
    signal: "rubric",
    subject: row.dimension,
    repo: repoOf(row),
    layer: cell(scores.layer, row.symbol),
    owner: scope.ofFile(row.file)[scope.by],
  });
  const asked = scores.rows.filter((row) => scope.includes(scope.ofFile(row.file), repoOf(row)));
  const groups = [...groupBy(asked, (row) => gapKey(identify(row)))].filter(
    ([, rows]) => rows.length >= settings.min_samples,
  );
  if (groups.length === 0) {
    return absentFor("rubric", `No ${scope.by} has ${settings.min_samples} scores in one repository and layer.`);
  }

  const gaps: Gap[] = [];
  const met: string[] = [];
  for (const [key, rows] of groups) {
    const mean = meanOf(rows.map((row) => row.score));
    const score = rounded(Math.max(0, settings.target - mean) * Math.log10(rows.length + 1));
    if (score === 0) {
      met.push(key);
      continue;
    }
    gaps.push({
      key,
      ...identify(cell(rows, 0)),
      team: mainTeam(rows.map(({ file }) => scope.ofFile(file).team)),
      score,
      count: rows.length,
      mean: rounded(mean),
      detail: async () => describe(scope, scores, rows, mean),
    });
  }
  return { gaps, met, absent: [] };
}

async function describe(scope: Scope, scores: Scores, rows: readonly RubricRow[], mean: number): Promise<GapDetail> {
  const { symbols, settings } = scope;
  const weak = rows
    .filter(({ score }) => score < TOP_SCORE)
    .toSorted((a, b) => a.score - b.score || scores.sizeOf(b.symbol) - scores.sizeOf(a.symbol) || a.symbol - b.symbol);
  const evidence = weak.map(({ symbol, file, lines, score, note }): NeedEvidence => ({
    id: cell(symbols.id, symbol),
    name: cell(symbols.name, symbol),
    ...symbols.place(file, cell(lines, 0)),
    lines,
    note: `Scores ${score}. ${note}`,
  }));
  const worst = cell(weak, 0);
  const { title, nextStep } = DIMENSIONS[worst.dimension];
  let lacking = settings.target * rows.length - rows.reduce((sum, { score }) => sum + score, 0);
  const enough = weak.findIndex(({ score }) => (lacking -= TOP_SCORE - score) < 1e-6) + 1;
  return {
    title: `${title} in the ${cell(scores.layer, worst.symbol)} layer of ${cell(symbols.files.repo, worst.file)}`,
    summary:
      `The mean is ${mean.toFixed(2)} against a target of ${settings.target}: ${weak.length} of ${rows.length} ` +
      `score under ${TOP_SCORE}. Bringing the worst ${enough} to ${TOP_SCORE} would meet it.`,
    evidence,
    nextStep: `Start with ${cell(symbols.name, worst.symbol)}. ${nextStep}`,
    example: await findExample(scope, scores, worst),
  };
}
