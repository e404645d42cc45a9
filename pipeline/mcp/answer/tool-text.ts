// The lines that a tool's text has and its command's has not.
import { Node, Place } from "../../../schemas/answers/answer.ts";
import type { Currency, More } from "../../../schemas/answers/tool-answer.ts";
import { aside, counted, headline, more as andMore, number, phrase, section, where } from "../../report/phrases.ts";
import { isRecord } from "../../text/is-record.ts";

const REPOS = 5;
const AGES = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function currencyLines(snapshot: string, { ageSeconds, changedFiles, uncheckedRepos }: Currency): string[] {
  const [unit, seconds] = AGES.find(([, it]) => ageSeconds >= it) ?? ["second", 1];
  const repos = [...uncheckedRepos.slice(0, REPOS), ...andMore(uncheckedRepos.length, REPOS)].join(", ");
  const unchecked = `Cannot tell whether files have changed since in ${repos}: not on this disk.`;
  const isSame = changedFiles.length === 0 && uncheckedRepos.length === 0;
  return [
    "",
    `Snapshot ${snapshot.slice(0, 12)}, built ${counted(Math.floor(ageSeconds / seconds), unit)} ago.` +
      (isSame ? " No file named here has changed since; other files were not checked." : ""),
    ...(uncheckedRepos.length > 0 ? [unchecked] : []),
    ...section(
      "Changed since, so read these before you trust their lines, or run `throughline build`:",
      changedFiles.map(({ repo, path, change }) => `${repo}/${path} (${change})`),
    ).slice(1),
  ];
}

export function moreLines(cursor: string | null, total: number, more: readonly More[]): string[] {
  const parts = more.flatMap((it) =>
    it.cursor === null
      ? []
      : `${labelOf(it)}, ${number(it.total - it.from - it.shown)} more${it.unit === "items" ? "" : " characters"}: cursor "${it.cursor}"`,
  );
  const results = cursor === null ? [] : [`results, of ${number(total)} in all: cursor "${cursor}"`];
  return section("Cut short. To go on, repeat the call with one of these:", [...results, ...parts]);
}

/** A stretch of any list or text, after the lines of it that came `before`. */
export function partLines(part: unknown, own: More, before: string): string[] {
  const range = `${number(own.from + 1)} to ${number(own.from + own.shown)} of ${number(own.total)}`;
  if (typeof part === "string") {
    const line = number(before.split("\n").length);
    return [`${labelOf(own)}, characters ${range}, from its line ${line}:`, ...part.split("\n")];
  }
  const lines = Array.isArray(part)
    ? part.map(itemLine)
    : Object.entries(part ?? {}).map(([key, value]) => `${key}: ${itemLine(value)}`);
  return [`${labelOf(own)}, ${range}:`, ...lines.map((line) => `  ${line}`)];
}

function labelOf({ field }: More): string {
  return field.replace(/\.nodes$/, "");
}

function itemLine(item: unknown): string {
  if (typeof item === "string") return item;
  const place = Place.safeParse(item).data;
  if (!isRecord(item) || !place) return JSON.stringify(item);
  const node = Node.safeParse(item).data;
  const notes = [item.access, item.confidence, item.reason, item.fix]
    .flat()
    .filter((it) => typeof it === "string")
    .filter((it) => it !== "exact");
  if (node) return headline(node) + aside(...notes);
  return typeof item.name === "string"
    ? `${item.name}  ${where(place)}${aside(...notes.map(phrase))}`
    : JSON.stringify(item);
}
