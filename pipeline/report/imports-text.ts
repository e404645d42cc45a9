import type { ImportAccount, ImportsAnswer } from "../../schemas/answers/imports.ts";
import { ImportRow } from "../../schemas/imports.ts";
import { groupBy } from "../graph/multimap.ts";
import { counted, number, phrase, plural, section } from "./phrases.ts";

type Counts = ImportAccount["counts"];

export function importsText({ imports, total }: ImportsAnswer): string[] {
  if (total === 0) return ["No imports. A build takes them with --graphify, --scip, --openapi and --logs."];
  return imports.flatMap((account) =>
    section(
      importName(account),
      account.error === null
        ? byItem(account).flatMap(([item, counts]) => [itemLine(item, counts)].concat(reasonLines(counts)))
        : [`failed: ${account.error}`],
    ),
  );
}

/** `graphify api/graph.json: 9 nodes (8 kept, 1 dropped); 4 links (4 kept)` */
export function importLine(account: ImportAccount): string {
  const items = byItem(account).map(([item, counts]) => itemLine(item, counts));
  return `${importName(account)}: ${account.error === null ? items.join("; ") : "failed"}`;
}

function importName({ kind, repo, name }: ImportAccount): string {
  return `${kind} ${repo}/${name}`;
}

function byItem({ counts }: ImportAccount): [string, Counts][] {
  return [...groupBy(counts, ({ item }) => item)];
}

function itemLine(item: string, counts: Counts): string {
  const outcomes = ImportRow.shape.outcome.options.flatMap((outcome) => {
    const count = sum(counts.filter((it) => it.outcome === outcome));
    return count > 0 ? `${number(count)} ${outcome}` : [];
  });
  const total = counted(sum(counts), phrase(item), plural(phrase(item)));
  return outcomes.length > 0 ? `${total} (${outcomes.join(", ")})` : total;
}

function reasonLines(counts: Counts): string[] {
  return counts
    .toSorted((a, b) => b.count - a.count)
    .flatMap(({ outcome, reason, count }) =>
      reason === null ? [] : `  ${number(count)} ${outcome}: ${phrase(reason)}`,
    );
}

function sum(counts: Counts): number {
  return counts.reduce((total, { count }) => total + count, 0);
}
