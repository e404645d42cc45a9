import type { SymbolKind } from "../../schemas/vocabulary.ts";
import { baseName } from "../text/base-name.ts";
import { compareText } from "../text/compare-text.ts";
import { firstFrom } from "./first-from.ts";
import { type Group, MAX_WORDS, pairOf, type Postings, shapeOf } from "./search-index.ts";
import { fold, splitWords } from "./split-words.ts";

export interface Named {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly shortName: string;
  readonly repo: string;
  readonly path: string;
  readonly aside: boolean;
}

export interface IndexedNames {
  /** Each entry's row in the symbols table. */
  readonly symbols: Int32Array;
  readonly groups: Group[];
  readonly words: string[];
  /** The pair of each posting, ascending. */
  readonly pairs: Float64Array;
  readonly postings: Postings;
}

interface Split {
  readonly words: string[];
  /** The words of every name in turn. */
  readonly text: Int32Array;
  /** By symbol, where its name starts in `text`. */
  readonly starts: Int32Array;
  readonly firstOwn: Uint16Array;
}

/** Inverts the names of `count` symbols, by counting in flat arrays. Only the distinct words and the groups are compared. */
export function indexNames(count: number, named: (symbol: number) => Named): IndexedNames {
  const { words, text, starts, firstOwn } = splitNames(count, named);
  const lengthOf = (symbol: number): number => starts[symbol + 1]! - starts[symbol]!;
  const { symbols, groups } = groupSymbols(count, named, lengthOf);

  // First by the word that follows, counted from 1; then, keeping that order, by the word itself.
  const byWord = new Int32Array(words.length + 1);
  for (let at = 0; at < text.length; at++) byWord[text[at]! + 1]!++;
  const byNext = new Int32Array(words.length + 2);
  byNext.set(byWord, 1);
  byNext[1] = count;
  for (let symbol = 0; symbol < count; symbol++) byNext[text[starts[symbol]!]! + 2]!--;
  for (const counts of [byWord, byNext]) for (let at = 1; at < counts.length; at++) counts[at]! += counts[at - 1]!;

  const triples = new Int32Array(3 * text.length);
  symbols.forEach((symbol, entry) => {
    const length = lengthOf(symbol);
    for (let position = 0, at = starts[symbol]!; position < length; position++, at++) {
      const to = 3 * byNext[position + 1 < length ? text[at + 1]! + 1 : 0]!++;
      triples[to] = text[at]!;
      triples[to + 1] = entry;
      triples[to + 2] = shapeOf(position, length, firstOwn[symbol]!);
    }
  });

  const pairs = new Float64Array(text.length);
  const postings = { entries: new Int32Array(text.length), shapes: new Int32Array(text.length) };
  for (let at = 0, next = 0; at < text.length; at++) {
    while (at >= byNext[next]!) next++;
    const word = triples[3 * at]!;
    const to = byWord[word]!++;
    pairs[to] = pairOf(words, word, next - 1);
    postings.entries[to] = triples[3 * at + 1]!;
    postings.shapes[to] = triples[3 * at + 2]!;
  }
  return { symbols, groups, words, pairs, postings };
}

export function postingsBetween({ pairs, postings }: IndexedNames, start: number, end: number): Postings {
  const [first, after] = [firstFrom(pairs, start), firstFrom(pairs, end)];
  return { entries: postings.entries.subarray(first, after), shapes: postings.shapes.subarray(first, after) };
}

function splitNames(count: number, named: (symbol: number) => Named): Split {
  const spellings = new Map<string, number>();
  const starts = new Int32Array(count + 1);
  const firstOwn = new Uint16Array(count);
  let text = new Int32Array(8 * count + MAX_WORDS);
  for (let symbol = 0, at = 0; symbol < count; symbol++) {
    const [name, own] = textsOf(named(symbol));
    const words = splitWords(name);
    const length = Math.min(words.length, MAX_WORDS);
    if (own !== name) firstOwn[symbol] = Math.max(0, length - splitWords(own).length);
    if (at + length > text.length) {
      const larger = new Int32Array(2 * text.length);
      larger.set(text);
      text = larger;
    }
    for (let position = 0; position < length; position++) {
      let spelling = spellings.get(words[position]!);
      if (spelling === undefined) spellings.set(words[position]!, (spelling = spellings.size));
      text[at++] = spelling;
    }
    starts[symbol + 1] = at;
  }
  const folded = [...spellings.keys()].map(fold);
  const words = [...new Set(folded)].toSorted(compareText);
  const wordOf = folded.map((word) => firstFrom(words, word));
  return { words, text: text.subarray(0, starts[count]).map((spelling) => wordOf[spelling]!), starts, firstOwn };
}

/** The text that is searched, and the end of it that is the symbol's own. */
function textsOf({ kind, name, shortName, repo, path }: Named): [string, string] {
  if (kind === "document") return [`${repo}/${path} ${shortName} ${name}`, `${shortName} ${name}`];
  if (kind === "file") return [`${repo}/${path}`, baseName(path)];
  return [name, kind !== "route" && kind !== "screen" && name.endsWith(shortName) ? shortName : name];
}

function groupSymbols(
  count: number,
  named: (symbol: number) => Named,
  lengthOf: (symbol: number) => number,
): Pick<IndexedNames, "symbols" | "groups"> {
  const found = new Map<string, Omit<Group, "size" | "lengths"> & { readonly byLength: number[][] }>();
  for (let symbol = 0; symbol < count; symbol++) {
    const { kind, repo, aside } = named(symbol);
    const key = `${Number(aside)} ${kind} ${repo}`;
    let group = found.get(key);
    if (!group) found.set(key, (group = { kind, repo, aside, byLength: [] }));
    (group.byLength[lengthOf(symbol)] ??= []).push(symbol);
  }
  const symbols = new Int32Array(count);
  let end = 0;
  const groups = [...found.keys()].toSorted(compareText).map((key) => {
    const { byLength, ...group } = found.get(key)!;
    const start = end;
    const lengths = byLength.flatMap((members, length) => {
      symbols.set(members, end);
      end += members.length;
      return [[length, members.length] as const];
    });
    return { ...group, size: end - start, lengths };
  });
  return { symbols, groups };
}
