import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { decodeColumns, decodeLabels, decodeParts } from "../../pipeline/map/decode-columns.ts";
import { decodeMap } from "../../pipeline/map/decode-map.ts";
import { decodeTile } from "../../pipeline/map/decode-tile.ts";
import { MAGIC, MAP_FILES } from "../../pipeline/map/format.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { decodePostings } from "../../pipeline/search/decode-postings.ts";
import { openSnapshot } from "../../pipeline/snapshot/open-snapshot.ts";
import { appendEntry, listPack, readEntry } from "../../pipeline/sources/fact-pack.ts";
import { readScip } from "../../pipeline/stages/extract/imports/scip/read-scip.ts";
import { encodeColumns, encodeLabels, encodeParts, narrowest } from "../../pipeline/stages/write/map/encode-columns.ts";
import { encodeMap } from "../../pipeline/stages/write/map/encode-map.ts";
import { encodeSearch } from "../../pipeline/stages/write/search/encode-search.ts";
import { decodeEmbeddings, encodeEmbeddings } from "../../pipeline/vectors/embeddings.ts";
import { decodeFeatures, encodeFeatures, featuresFrom } from "../../pipeline/vectors/features.ts";
import { UserError } from "../../schemas/user-error.ts";
import { indexOf } from "../stages/merge/imports/scip/index-of.ts";
import { graphOf } from "../support/estate.ts";
import { folderOf } from "../support/folders.ts";
import { gridEstate } from "../support/grid-estate.ts";
import { publishTables } from "../support/publish-estate.ts";
import { SMALL_STACK } from "../support/small-stack.ts";
import { bytesLike, runs } from "./arbitraries.ts";

/** The sample is read. Any other bytes are read or refused with a cause, and some are refused. */
async function expectGuarded(sample: Uint8Array, read: (bytes: Uint8Array) => unknown, count = 200) {
  await read(sample);
  let refused = 0;
  const guarded = fc.asyncProperty(bytesLike(sample), async (bytes) => {
    try {
      await read(bytes);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refused++;
    }
  });
  await fc.assert(guarded, runs(count));
  expect(refused).toBeGreaterThan(0);
}

const features = fc
  .array(fc.array(fc.tuple(fc.nat(65_535), fc.integer({ min: 1, max: 255 }))), { minLength: 1 })
  .chain((rows) =>
    fc.array(fc.stringMatching(/^[a-zé ]+$/)).map((keys) =>
      featuresFrom(
        keys.map((key, at) => ({ kind: "token", key, word: at % 2 ? key : `${key}s` })),
        Uint8Array.from(rows, (row) => row.length),
        Uint16Array.from(rows.flat(), ([feature]) => feature),
        Uint8Array.from(rows.flat(), ([, weight]) => weight),
      ),
    ),
  );
const embeddings = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.int32Array({ min: 0 })).chain(([dimensions, symbols]) =>
  fc.record({
    model: fc.string({ minLength: 1 }),
    dimensions: fc.constant(dimensions),
    symbols: fc.constant(symbols),
    values: fc.int8Array({ minLength: dimensions * symbols.length, maxLength: dimensions * symbols.length }),
  }),
);

test("the map's columns, labels and parts come back as they were written", () => {
  const column = fc.constantFrom(255, 65_535, 2 ** 32 - 1).chain((max) => fc.array(fc.integer({ min: 0, max })));
  const labels = fc.array(fc.string({ unit: "binary", size: "medium" }));
  const same = fc.property(column, labels, fc.array(fc.uint8Array()), (values, texts, parts) => {
    const bytes = encodeColumns(MAGIC.nodes, values.length, { x: narrowest(values) });
    expect([...decodeColumns("a", MAGIC.nodes, bytes, ["x"]).x]).toEqual(values);
    expect(decodeLabels("a", encodeLabels(texts))).toEqual(texts);
    expect(decodeParts("a", encodeParts(parts), parts.length)).toEqual(parts);
  });
  fc.assert(same, runs(100));
});

test("vectors come back as they were written", () => {
  const same = fc.property(features, embeddings, (local, embedded) => {
    expect(decodeFeatures("a", encodeFeatures(local))).toEqual(local);
    expect(decodeEmbeddings("a", encodeEmbeddings(embedded))).toEqual(embedded);
  });
  fc.assert(same, runs(40));
});

test("the map and its tiles are read or refused, whatever their bytes", async () => {
  const files = encodeMap(gridEstate(4));
  for (const damaged of [MAP_FILES.meta, MAP_FILES.nodes, MAP_FILES.edges, MAP_FILES.labels]) {
    const read = (bytes) => decodeMap(async (path) => (path === damaged ? bytes : files.get(path)));
    await expectGuarded(files.get(damaged)!, read, 100);
  }
  const [, tile] = [...files].find(([, bytes]) => Buffer.from(bytes.subarray(0, 4)).toString() === MAGIC.tile)!;
  await expectGuarded(tile, (bytes) => decodeTile("tile", bytes));
});

test("vectors and SCIP indexes are read or refused, whatever their bytes", async () => {
  const [[local, embedded]] = fc.sample(fc.tuple(features, embeddings), { seed: 2, numRuns: 1 });
  await expectGuarded(encodeFeatures(local), (bytes) => decodeFeatures("a", bytes));
  await expectGuarded(encodeEmbeddings(embedded), (bytes) => decodeEmbeddings("a", bytes));
  const index = indexOf([{ path: "a.py", marked: "def «f=f().»():\n    «f>f().»()\n" }]);
  await expectGuarded(index, (bytes) => readScip({ chunks: () => [bytes.subarray(0, 7), bytes.subarray(7)] }));
});

test("with the manifest, a table or the search index damaged, a search is right or refused", async () => {
  const tables = await graphOf({ "db/schema.sql": SMALL_STACK["db/schema.sql"] });
  const out = await publishTables(tables, [], encodeSearch(tables));
  const { digest, manifest } = (await openHost(out)).snapshot;
  const paths = ["manifest.json", ...Object.keys(manifest.files)];
  const stored = new Map(paths.map((path) => [path, readFileSync(join(out, "snapshots", digest, path))]));
  const opened = new Set<string>();
  const search = async (changed?: string, bytes?: Uint8Array, name?: string) => {
    const snapshot = await openSnapshot(
      async (path) => (opened.add(path), path === changed ? bytes : stored.get(path)),
      name,
    );
    return (await runQuery("search", { text: tables.symbols.at(-1)!.name }, { snapshot })).nodes;
  };
  const whole = await search();
  expect(whole.length).toBeGreaterThan(0);
  expect([...opened].some((path) => path.startsWith("search/"))).toBe(true);
  for (const path of opened) {
    const read = async (bytes) => expect(await search(path, bytes, digest)).toEqual(whole);
    await expectGuarded(stored.get(path)!, read, 20);
  }
  // Without its digest, only the manifest's shape can be checked.
  await expectGuarded(stored.get("manifest.json")!, (bytes) => openSnapshot(async () => bytes));
});

test("a page of postings ends, and gives no more than it has room for", () => {
  const ends = fc.property(fc.uint8Array({ maxLength: 200, size: "max" }), (page) => {
    const { entries, shapes } = decodePostings([page], 0, Infinity, new Int32Array(4));
    expect([entries.length <= page.length / 2, shapes.length]).toEqual([true, entries.length]);
  });
  fc.assert(ends, runs(300));
});

test("a fact pack gives back what was put in, and after any damage nothing else", () => {
  const file = join(folderOf(), "facts.pack");
  const withFile = (flags: string, use: (descriptor: number) => unknown) => {
    const descriptor = openSync(file, flags);
    try {
      return use(descriptor);
    } finally {
      closeSync(descriptor);
    }
  };
  const read = () =>
    withFile("r", (descriptor) =>
      listPack(descriptor).flatMap((entry) => {
        const payload = readEntry(entry);
        return payload ? [`${entry.key} ${payload.toString()}`] : [];
      }),
    );
  const entries = ["a", "b", "c"].map((it, at) => [it.repeat(32), `{"facts":"${it.repeat(at * 20)}"}`]);
  withFile("w", (descriptor) => entries.forEach(([key, text]) => appendEntry(descriptor, key, Buffer.from(text))));
  const whole = entries.map((entry) => entry.join(" "));
  expect(read()).toEqual(whole);
  const subset = fc.property(bytesLike(readFileSync(file)), (bytes) => {
    writeFileSync(file, bytes);
    expect(whole).toEqual(expect.arrayContaining(read()));
  });
  fc.assert(subset, runs(200));
});
