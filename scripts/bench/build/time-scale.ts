import { writeSources } from "../sources/write-sources.ts";
import { against, type Bench, build, buildName, emptyFolder, type Result } from "./bench.ts";
import { figuresOf, type Sample } from "./measure.ts";

/** Cold builds of generated estates, in turn, each against the first. */
export async function timeScale(bench: Bench, sizes: readonly number[], seed: number): Promise<Result> {
  const estates = sizes.map((size) => {
    const folder = emptyFolder(bench, `size-${size}`);
    const samples: Sample[] = [];
    return { name: `size ${size} (${writeSources(folder, size, seed)} files)`, folder, samples };
  });
  for (let run = 0; run < bench.runs; run++) {
    for (const { folder, samples } of estates) samples.push(await build(bench, folder, emptyFolder(bench, "out")));
  }
  const rows = estates.map(({ name, samples }) => ({ name, ...figuresOf(samples) }));
  return {
    scenario: "scale",
    estate: `generated from seed ${seed}, ${buildName(bench)}`,
    rows: rows.map((row, index) => (index === 0 ? row : against(row, rows[0]!))),
  };
}
