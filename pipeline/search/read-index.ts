import type { Node } from "../../schemas/answers/answer.ts";
import { cell } from "../graph/cell.ts";
import { remember } from "../snapshot/remember.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { SnapshotError } from "../snapshot/verify.ts";
import { decodePostings } from "./decode-postings.ts";
import { firstFrom } from "./first-from.ts";
import { PAGE_ENTRIES, SEARCH_FORMAT, SEARCH_META, type SearchMeta, type StoredEntry } from "./format.ts";
import { openPages } from "./open-pages.ts";
import type { Group, ReadyAnswer, SearchIndex } from "./search-index.ts";

const decoder = new TextDecoder();

/** The stored index, or undefined where the snapshot has none. A newer one is refused. */
export async function readIndex(snapshot: Snapshot): Promise<SearchIndex | undefined> {
  if (!snapshot.manifest.files[SEARCH_META]) return undefined;
  // The version and the file's hash vouch for the shape, as they do for a table.
  const meta: SearchMeta = JSON.parse(decoder.decode(await snapshot.bytes(SEARCH_META)));
  if (meta.format > SEARCH_FORMAT) {
    throw new SnapshotError(
      `The search index has format ${meta.format}, and this throughline reads format ${SEARCH_FORMAT}.`,
      "Upgrade throughline.",
    );
  }
  if (meta.format !== SEARCH_FORMAT) return undefined;
  const { groups, words, firstPairs, prefixes, common } = meta;
  const firstReady = firstPairs.length + prefixes.length;
  const shapes = Int32Array.from(meta.shapes);
  const { read, preload } = openPages(snapshot, meta);

  return {
    size: groups.reduce((sum, { size }) => sum + size, 0),
    groups,
    words,
    preload,
    async postings(start, end) {
      const first = Math.max(0, firstFrom(firstPairs, start + 1) - 1);
      const pages = Array.from({ length: firstFrom(firstPairs, end) - first }, (_, at) => read(first + at));
      return decodePostings(await Promise.all(pages), start, end, shapes);
    },
    marks: (prefix) => (prefixes.includes(prefix) ? read(firstPairs.length + prefixes.indexOf(prefix)) : undefined),
    ready(term) {
      if (!common.includes(term)) return undefined;
      return read(firstReady + common.indexOf(term)).then((page): ReadyAnswer => JSON.parse(decoder.decode(page)));
    },
    nodes(entries) {
      const namesIn = remember(async (page: number) => decodeNames(await read(firstReady + common.length + page)));
      return Promise.all(
        entries.map(async (entry) => {
          const { id, ...rest } = cell(await namesIn(Math.floor(entry / PAGE_ENTRIES)), entry % PAGE_ENTRIES);
          return { id, kind: groupOf(groups, entry).kind, ...rest };
        }),
      );
    },
  };
}

function decodeNames(bytes: Uint8Array): Omit<Node, "kind">[] {
  const stored: StoredEntry[] = JSON.parse(decoder.decode(bytes));
  let [id, name, place] = ["", "", ""];
  return stored.map(([idShared, idRest, nameShared, nameRest, placeShared, placeRest, line, test]) => {
    id = id.slice(0, idShared) + idRest;
    name = name.slice(0, nameShared) + nameRest;
    place = place.slice(0, placeShared) + placeRest;
    const cut = place.indexOf("\0");
    return { id, name, repo: place.slice(0, cut), path: place.slice(cut + 1), line, test: test === 1 };
  });
}

function groupOf(groups: readonly Group[], entry: number): Group {
  let end = 0;
  return groups.find(({ size }) => entry < (end += size))!;
}
