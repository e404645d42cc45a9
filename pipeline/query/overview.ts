import type { Answer } from "../../schemas/answers/answer.ts";
import { OverviewAnswer, OverviewInput } from "../../schemas/answers/overview.ts";
import { needsAction } from "../../schemas/finding.ts";
import type { FileRow, SkippedRow } from "../../schemas/tables.ts";
import { cell } from "../graph/cell.ts";
import { remember } from "../snapshot/remember.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { loadDocuments } from "./documents/load-documents.ts";
import { findGaps } from "./find-gaps.ts";
import { importsByKind } from "./import-accounts.ts";
import { loadSymbols, type Symbols } from "./load-symbols.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { readTrend } from "./read-trend.ts";
import { tally } from "./tally.ts";

export const overview: Query<OverviewInput, OverviewAnswer> = {
  name: "overview",
  description:
    "Summarise the estate: its repositories, how they connect, and what could not be read or resolved. " +
    "Use it first, to learn what the snapshot holds.",
  example: {},
  input: OverviewInput,
  output: OverviewAnswer,
  needs: [],
  async run(input, host) {
    const { snapshot } = host;
    const shown = page(snapshot, input);
    const counts = structuredClone(await countEstate(snapshot));
    const repos = shown.of(counts.repos);
    return {
      ...shown.header(counts.repos.length),
      ...counts,
      repos,
      links: counts.links.filter(({ from }) => repos.some(({ name }) => name === from)),
      trend: await readTrend(host, shown),
      ...(await findGaps(snapshot, shown, () => true)),
    };
  },
};

const countEstate = remember(async (snapshot: Snapshot): Promise<Omit<OverviewAnswer, keyof Answer | "trend">> => {
  const [symbols, files, { relation }, gaps, findings, { code }, skipped, imports] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.rows("files"),
    snapshot.columns("edges", ["relation"]),
    snapshot.columns("gaps", ["kind"]),
    snapshot.rows("findings"),
    snapshot.columns("diagnostics", ["code"]),
    snapshot.rows("skipped"),
    snapshot.rows("imports"),
  ]);
  const documents = await loadDocuments(snapshot);
  const isCounted = (symbol: number): boolean => !symbols.is_test[symbol] && symbols.origin[symbol] === null;
  const kindsIn = (repo?: string): Record<string, number> =>
    tally(symbols.where(repo, isCounted).map((symbol) => cell(symbols.kind, symbol)));

  const repos = snapshot.manifest.repos.map(({ name, commit }) => {
    const own = files.filter(({ repo }) => repo === name);
    return {
      name,
      commit,
      files: own.length,
      lines: sum(own, "lines"),
      languages: tally(own.map(({ language }) => language)),
      symbols: symbols.where(name, () => true).length,
      kinds: kindsIn(name),
    };
  });
  return {
    repos,
    kinds: kindsIn(),
    relations: tally(relation),
    links: await linksOf(snapshot, symbols),
    uses: {
      bound: sum(files, "uses_bound"),
      candidates: sum(files, "uses_candidates"),
      external: sum(files, "uses_external"),
      unresolved: sum(files, "uses_unresolved"),
    },
    gapKinds: tally(gaps.kind),
    findings: tally(findings.filter(needsAction).map(({ rule }) => rule)),
    ...(documents.length > 0 && { documents: tally(documents.map(({ documentKind }) => documentKind)) }),
    ...(imports.length > 0 && { imports: importsByKind(imports) }),
    diagnostics: tally(code),
    skipped: skippedOf(skipped),
  };
}, new WeakMap());

function sum(files: readonly FileRow[], column: "lines" | (keyof FileRow & `uses_${string}`)): number {
  return files.reduce((total, file) => total + file[column], 0);
}

async function linksOf(snapshot: Snapshot, { repo }: Symbols): Promise<OverviewAnswer["links"]> {
  const { source, target, relation } = await snapshot.columns("edges", ["source", "target", "relation"]);
  const links = new Map<string, { from: string; to: string; relations: string[] }>();
  for (let edge = 0; edge < source.length; edge++) {
    const from = cell(repo, cell(source, edge));
    const to = cell(repo, cell(target, edge));
    if (from === to) continue;
    const link = links.get(`${from}/${to}`) ?? { from, to, relations: [] };
    link.relations.push(cell(relation, edge));
    links.set(`${from}/${to}`, link);
  }
  return [...links.values()]
    .map(({ from, to, relations }) => ({ from, to, edges: relations.length, relations: tally(relations) }))
    .toSorted((a, b) => b.edges - a.edges);
}

function skippedOf(rows: readonly SkippedRow[]): OverviewAnswer["skipped"] {
  const groups = new Map<string, OverviewAnswer["skipped"][number]>();
  for (const { language, reason } of rows) {
    const key = `${language}\n${reason}`;
    groups.set(key, { language, reason, files: (groups.get(key)?.files ?? 0) + 1 });
  }
  return [...groups.values()].toSorted((a, b) => b.files - a.files);
}
