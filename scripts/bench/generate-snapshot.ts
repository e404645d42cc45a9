// Publishes a generated estate's snapshot and site, through the stages that a build runs after analysis.
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { publish } from "../../pipeline/publish/publish.ts";
import { writeSite } from "../../pipeline/publish/write-site.ts";
import { readVersion } from "../../pipeline/sources/read-version.ts";
import { layout } from "../../pipeline/stages/layout/layout.ts";
import { NO_HISTORY } from "../../pipeline/stages/learning/learning.ts";
import { encodeMap } from "../../pipeline/stages/write/map/encode-map.ts";
import { encodeSearch } from "../../pipeline/stages/write/search/encode-search.ts";
import { write } from "../../pipeline/stages/write/write.ts";
import type { Tables } from "../../schemas/tables.ts";
import { generateEstate } from "./estate/generate-estate.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { nodes: { type: "string", default: "100000" }, seed: { type: "string", default: "1" } },
});
if (positionals.length !== 1 || !/^[1-9]\d*$/.test(values.nodes) || !/^\d+$/.test(values.seed)) {
  console.error("Usage: node --max-old-space-size=12000 scripts/bench/generate-snapshot.ts OUT [--nodes N] [--seed N]");
  process.exit(2);
}
const out = resolve(positionals[0]!);
const milliseconds: Record<string, number> = {};

async function timed<Result>(step: string, work: () => Result | Promise<Result>): Promise<Result> {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  milliseconds[step] = Math.round(performance.now() - start);
  console.log(`${step}: ${milliseconds[step]} ms, ${Math.round((user + system) / 1000)} ms of CPU`);
  return result;
}

const graph = await timed("generate", () => generateEstate(Number(values.nodes), Number(values.seed)));
const tables: Tables = {
  ...graph,
  ...(await timed("layout", () => layout(graph, availableParallelism()))),
  side_edges: [],
  parameters: [],
  procedure_calls: [],
  column_uses: [],
  gaps: [],
  liveness: [],
  diagnostics: [],
  skipped: [],
  imports: [],
  log_statements: [],
  emitted_from: [],
  sources: [],
  documents: [],
  corpus: [],
  twins: [],
  rubric: [],
  ...NO_HISTORY,
};
if (tables.positions.length < Number(values.nodes)) {
  throw new Error(`The layout drew only ${tables.positions.length} nodes: the generator miscounts its dots.`);
}
const binaries = new Map([
  ...(await timed("map", () => encodeMap(tables))),
  ...(await timed("search", () => encodeSearch(tables))),
]);
const digest = await timed("write", () =>
  publish(out, {
    facts: {
      repos: [...new Set(tables.files.map(({ repo }) => repo))].map((name) => ({ name, commit: null })),
      configDigest: "",
      stages: [{ name: "layout", status: "ok" }],
      rows: Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rows.length])),
    },
    fill: (folder) => write(tables, binaries, folder),
    record: () => ({ version: readVersion(), finishedAt: new Date().toISOString(), folders: {}, milliseconds }),
  }),
);
await timed("site", () => writeSite(out, digest));
console.log(
  `${tables.positions.length} nodes on the map, ${tables.symbols.length} symbols, ${tables.edges.length} edges`,
);
console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
