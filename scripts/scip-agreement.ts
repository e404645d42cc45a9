// Holds throughline's binder against a SCIP index of one repository: node scripts/scip-agreement.ts DIR INDEX [--list]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../pipeline/graph/multimap.ts";
import { openImport } from "../pipeline/sources/imports/open-import.ts";
import { locateRepos } from "../pipeline/sources/locate-repos.ts";
import { readEstate } from "../pipeline/sources/read-estate.ts";
import { extract } from "../pipeline/stages/extract/extract.ts";
import { IMPORT_READERS } from "../pipeline/stages/extract/imports/import-readers.ts";
import { joinScip } from "../pipeline/stages/merge/imports/scip/join-scip.ts";
import { merge } from "../pipeline/stages/merge/merge.ts";
import type { BoundFile, Use } from "../schemas/bound.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: "boolean" } } });
const [folder, index] = positionals;
if (!folder || !index) throw new Error("Usage: scip-agreement.ts DIR INDEX [--list]");

const cacheFolder = mkdtempSync(join(tmpdir(), "throughline-scip-"));
const repos = locateRepos([folder], process.cwd());
const estate = await readEstate({ repos, config: {}, outFolder: cacheFolder, cacheFolder });
const { facts } = await extract(estate, { cacheFolder, workers: 1, onProgress: () => undefined });
rmSync(cacheFolder, { recursive: true });
const bound = merge(estate, facts, {});
const file = openImport({ kind: "scip", repo: estate.repos[0]?.name ?? "", name: "index.scip" }, index, dirname(index));
const joined = joinScip({ estate, bound }, file, await IMPORT_READERS.scip(file));

const byPlace = ({ uses }: BoundFile): Map<string, Use[]> => groupBy(uses, ({ line, column }) => `${line}:${column}`);
const targets = (uses: readonly Use[]): string => uses.map(({ target }) => target).join(" | ") || "nothing";
const totals = { agreed: 0, overruled: 0, only_index: 0, only_binder: 0 };
for (const [row, before] of bound.files.entries()) {
  const after = joined.bound.files[row];
  if (after?.importedFrom !== "scip") continue;
  const [ours, theirs] = [byPlace(before), byPlace(after)];
  for (const place of new Set([...ours.keys(), ...theirs.keys()])) {
    const [was, is] = [ours.get(place) ?? [], theirs.get(place) ?? []];
    const isSame = is.some(({ target }) => was.some((it) => it.target === target));
    const isSilent = is.some(({ rule }) => rule !== "scip");
    const verdict = was.length === 0 ? "only_index" : isSilent ? "only_binder" : isSame ? "agreed" : "overruled";
    totals[verdict]++;
    if (values.list && verdict !== "agreed")
      console.log([verdict, `${before.file}:${place}`, targets(was), targets(is)].join("\t"));
  }
}

const symbolsOf = (files: readonly BoundFile[]): number =>
  new Set(files.flatMap(({ declarations }) => declarations.map(({ id }) => id))).size;
console.table(joined.counts);
console.table({ ...totals, symbols_before: symbolsOf(bound.files), symbols_after: symbolsOf(joined.bound.files) });
console.log(`Same target where both bind a name: ${(totals.agreed / (totals.agreed + totals.overruled)).toFixed(4)}`);
for (const { file: key, line } of joined.bound.diagnostics.filter(({ code }) => code === "changed_since_indexed"))
  console.log(`Changed since it was indexed: ${key}:${line}`);
