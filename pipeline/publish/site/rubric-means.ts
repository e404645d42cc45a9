import { Layer } from "../../../schemas/layer.ts";
import { Dimension } from "../../../schemas/rubric.ts";
import type { LearningView, RubricMean } from "../../../schemas/site-learning.ts";
import { cell } from "../../graph/cell.ts";
import { groupBy } from "../../graph/multimap.ts";
import { hasRows } from "../../query/has-rows.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { meanOf } from "../../vectors/mean-of.ts";

export type ViewScope = Pick<LearningView, "team" | "repo">;

interface Sample extends ViewScope, Pick<RubricMean, "dimension" | "layer"> {
  readonly score: number;
}

export async function readSamples(snapshot: Snapshot): Promise<Sample[]> {
  if (!hasRows(snapshot, "rubric")) return [];
  const [{ symbol, file, dimension, score }, { layer }, { repo }, { team }] = await Promise.all([
    snapshot.columns("rubric", ["symbol", "file", "dimension", "score"]),
    snapshot.columns("symbols", ["layer"]),
    snapshot.columns("files", ["repo"]),
    snapshot.columns("file_teams", ["team"]),
  ]);
  return Array.from(symbol, (scored, row) => ({
    team: team[cell(file, row)] ?? null,
    repo: cell(repo, cell(file, row)),
    layer: cell(layer, scored),
    dimension: cell(dimension, row),
    score: cell(score, row),
  }));
}

/** By dimension, and then by layer from the screen inwards. */
export function rubricMeans(samples: readonly Sample[], { team, repo }: ViewScope): RubricMean[] {
  const own = samples.filter((it) => (team ?? it.team) === it.team && (repo ?? it.repo) === it.repo);
  const ofDimension = groupBy(own, ({ dimension }) => dimension);
  return Dimension.options.flatMap((dimension) => {
    const ofLayer = groupBy(ofDimension.get(dimension) ?? [], ({ layer }) => layer);
    return Layer.options.flatMap((layer) => {
      const group = ofLayer.get(layer);
      if (!group) return [];
      const mean = meanOf(group.map(({ score }) => score));
      return { dimension, layer, mean, samples: group.length };
    });
  });
}
