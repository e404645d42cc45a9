// Makes up the source of an estate: screens, controllers, services, repositories, procedures and tables.
// node scripts/bench/generate-sources.ts FOLDER [--size 1] [--seed 1]
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { writeSources } from "./sources/write-sources.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: "string", default: "1" }, seed: { type: "string", default: "1" } },
});
const [folder] = positionals;
if (folder === undefined || existsSync(folder) || !(Number(values.size) > 0) || !/^\d+$/.test(values.seed)) {
  console.error("Usage: node scripts/bench/generate-sources.ts NEW_FOLDER [--size N] [--seed N]");
  process.exit(2);
}
console.log(`Wrote ${writeSources(folder, Number(values.size), Number(values.seed))} files to ${folder}.`);
