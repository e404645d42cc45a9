// Shortens any JSON value without changing its shape, and says what it left out.
import { isRecord } from "../../text/is-record.ts";

/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

export interface Cut {
  readonly path: Path;
  readonly unit: "items" | "characters";
  readonly shown: number;
  readonly total: number;
  /** The query gave only the first few, and has to be asked for all. */
  readonly isSample: boolean;
}

export interface Cutting {
  /** For each list, table of counts and long text. */
  readonly bytes: number;
  /** What to do with the lists that a query gives the first few of, beside their total. `drop` spares long texts too. */
  readonly samples: "report" | "keep" | "drop";
  readonly cuts: Cut[];
}

/** No name, id or path that could be pasted is longer. */
const SHORT_TEXT = 400;
/** No object of a schema has so many bytes of keys, so one that has is a row or a table of counts. */
const MANY_KEYS = 400;
/** A list of lists or of long texts gets this many allowances. */
const NESTED = 6;

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? "");
}

/** By the answers' convention: `gaps` has `totalGaps`, and `nodes` inside a group has `total`. */
export function totalOf(owner: Record<string, unknown>, key: string, isRoot: boolean): number | undefined {
  const total = key === "nodes" && !isRoot ? owner.total : owner[`total${key.charAt(0).toUpperCase()}${key.slice(1)}`];
  return typeof total === "number" && Array.isArray(owner[key]) ? total : undefined;
}

export function cutValue(value: unknown, path: Path, cutting: Cutting, total?: number): unknown {
  if (typeof value === "string") {
    const kept = firstText(value, cutting.samples === "drop" ? 0 : cutting.bytes);
    if (kept.length < value.length) cutting.cuts.push(cutOf(path, "characters", kept.length, value.length));
    return kept;
  }
  if (Array.isArray(value)) {
    if (total !== undefined && cutting.samples === "drop") return [];
    const kept = firstItems(value, cutting, (item, index, inner) => cutValue(item, [...path, index], inner));
    const isSample = total !== undefined && total > value.length;
    if (kept.length < value.length || (isSample && cutting.samples === "report")) {
      cutting.cuts.push({ ...cutOf(path, "items", kept.length, total ?? value.length), isSample });
    }
    return kept;
  }
  if (!isRecord(value)) return value;
  const entries = Object.entries(value);
  const cutEntry = ([key, item]: [string, unknown], _: number, inner: Cutting): [string, unknown] => [
    key.slice(0, SHORT_TEXT),
    cutValue(item, [...path, key], inner, totalOf(value, key, false)),
  ];
  if (entries.reduce((sum, [key]) => sum + key.length + 3, 0) <= MANY_KEYS) {
    return Object.fromEntries(entries.map((entry, index) => cutEntry(entry, index, cutting)));
  }
  const kept = firstItems(entries, cutting, cutEntry);
  if (kept.length < entries.length) cutting.cuts.push(cutOf(path, "items", kept.length, entries.length));
  return Object.fromEntries(kept);
}

/** At least one, so that paging always gets on. */
export function firstItems<Item, Kept>(
  items: readonly Item[],
  cutting: Cutting,
  cutItem: (item: Item, index: number, inner: Cutting) => Kept,
): Kept[] {
  const kept: Kept[] = [];
  let [used, room] = [0, cutting.bytes];
  for (const [index, item] of items.entries()) {
    const inner: Cutting = { ...cutting, cuts: [] };
    const cut = cutItem(item, index, inner);
    if (inner.cuts.length > 0 || isGroup(item)) room = cutting.bytes * NESTED;
    used += bytesOf(cut);
    // Every group stays, since its total is part of the summary.
    if (index > 0 && used > room && !(isGroup(item) && index < NESTED)) break;
    kept.push(cut);
    for (const made of inner.cuts) cutting.cuts.push(made);
  }
  return kept;
}

/** Up to a line's end where there is one, and never between the halves of a character. */
export function firstText(text: string, bytes: number): string {
  if (text.length <= SHORT_TEXT) return text;
  let kept = text.slice(0, Math.max(bytes, SHORT_TEXT));
  const weight = bytesOf(kept) - 2;
  if (weight > bytes) kept = kept.slice(0, Math.max(SHORT_TEXT, Math.floor((kept.length * bytes) / weight)));
  if (kept.length === text.length) return text;
  const lineEnd = kept.lastIndexOf("\n") + 1;
  return lineEnd > kept.length / 2 ? kept.slice(0, lineEnd) : kept.replace(/[\uD800-\uDBFF]$/, "");
}

function isGroup(item: unknown): boolean {
  return isRecord(item) && totalOf(item, "nodes", false) !== undefined;
}

function cutOf(path: Path, unit: Cut["unit"], shown: number, total: number): Cut {
  return { path, unit, shown, total, isSample: false };
}
