import { join } from "node:path";
import { messageOf } from "../../../pipeline/text/message-of.ts";
import { writeSources } from "../sources/write-sources.ts";
import { against, type Bench, build, emptyFolder, type Result, type Row, told } from "./bench.ts";
import { figuresOf, measure, type Sample } from "./measure.ts";

interface Point {
  readonly files: number;
  readonly shard: Row;
  readonly assemble: Row;
}

const GIGABYTE = 1e9;

/** Shards run one after another, each with an empty cache, as each would on a machine of its own. */
export async function timeShards(bench: Bench, estate: string, shards: number, label = ""): Promise<[Row, Row]> {
  const [slowest, assembles]: [Sample[], Sample[]] = [[], []];
  for (let run = 0; run < bench.runs; run++) {
    const bundles = join(emptyFolder(bench, "shared"), "bundles");
    const samples: Sample[] = [];
    for (let shard = 1; shard <= shards; shard++) {
      const flags = ["--shard", `${shard}/${shards}`, "--bundles", bundles, "--out", emptyFolder(bench, "out")];
      const { sample } = await measure([...bench.throughline, "extract", ...flags], estate);
      samples.push(told(`extract ${shard}/${shards}`, sample));
    }
    slowest.push(samples.reduce((a, b) => (b.seconds > a.seconds ? b : a)));
    assembles.push(await build(bench, estate, emptyFolder(bench, "out"), ["assemble", "--bundles", bundles]));
  }
  const shard = { name: `slowest of ${shards} shards${label}`, ...figuresOf(slowest) };
  const name = `assemble${bench.graphOnly ? " --graph-only" : ""}${label}`;
  return [shard, against({ name, ...figuresOf(assembles) }, shard)];
}

/** Generated estates of growing size, until one fails. */
export async function timeAssemble(
  bench: Bench,
  sizes: readonly number[],
  seed: number,
  shards: number,
): Promise<Result> {
  const points: Point[] = [];
  const failures: string[] = [];
  for (const size of sizes.toSorted((a, b) => a - b)) {
    const folder = emptyFolder(bench, "generated");
    const files = writeSources(folder, size, seed);
    try {
      const [shard, assemble] = await timeShards(bench, folder, shards, `, ${files} files`);
      points.push({ files, shard, assemble });
    } catch (error) {
      if (points.length === 0) throw error;
      failures.push(`At ${files} files: ${messageOf(error)}`);
      break;
    }
  }
  return {
    scenario: "assemble",
    estate: `generated from seed ${seed}`,
    rows: points.flatMap(({ shard, assemble }) => [shard, assemble]),
    notes: [timeLimit(points), ...growth(points), ...failures],
  };
}

function timeLimit(points: readonly Point[]): string {
  const first = points[points.findLastIndex(({ shard, assemble }) => assemble.seconds <= shard.seconds) + 1];
  if (!first) return "At the largest size the slowest shard still takes longer than assemble.";
  const smallest = first === points[0] ? ", the smallest size tried" : "";
  return `Assemble takes longer than the slowest shard from ${first.files} files on${smallest}.`;
}

function growth(points: readonly Point[]): string[] {
  const [small, large] = points.slice(-2);
  if (!small?.assemble.peakBytes || !large?.assemble.peakBytes) return [];
  const per10k = (from: number, to: number): string =>
    (((to - from) * 10_000) / (large.files - small.files)).toFixed(2);
  const seconds = per10k(small.assemble.seconds, large.assemble.seconds);
  const gigabytes = per10k(small.assemble.peakBytes / GIGABYTE, large.assemble.peakBytes / GIGABYTE);
  return [`Between the two largest sizes, 10,000 more files cost assemble ${seconds} s and ${gigabytes} GB.`];
}
