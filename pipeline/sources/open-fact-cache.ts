import { hash, randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { newDraft, sweepDrafts } from "../state/cache-drafts.ts";
import { appendEntry, KEY_BYTES, listPack, type PackEntry, readEntry } from "./fact-pack.ts";

export interface FactCache {
  readonly get: (key: string) => Buffer | undefined;
  /** Without reading it, so it may still prove damaged. */
  readonly has: (key: string) => boolean;
  readonly put: (key: string, payload: Uint8Array) => void;
  /** Makes this run's entries visible to later ones, all at once. */
  readonly close: () => void;
}

const MAX_PACKS = 16;
/** Entries that a run did not use still serve another branch, so at least this much of them is kept. */
const SPARE_BYTES = 64 * 1024 * 1024;

export function factsFolder(cacheFolder: string): string {
  return join(cacheFolder, "facts");
}

/** Packs never change once named, so builds may share a cache. Any fault in it costs time, and nothing else. */
export function openFactCache(cacheFolder: string, spareBytes = SPARE_BYTES): FactCache {
  const folder = factsFolder(cacheFolder);
  attempt(() => mkdirSync(folder, { recursive: true }));
  sweepDrafts(folder);
  const packs = openPacks(folder);
  const newestFirst = packs.flatMap((pack) => pack.entries);
  const index = new Map(newestFirst.toReversed().map((entry) => [entry.key, entry]));
  const used = new Set<PackEntry>();
  const written = new Set<string>();
  const draft = newDraft(folder);
  const descriptor = attempt(() => openSync(draft, "wx")).value;
  let liveBytes = 0;
  let intact = descriptor !== undefined;

  const append = (key: string, payload: Uint8Array | undefined): void => {
    if (descriptor === undefined || !payload || !intact || written.has(key)) return;
    intact = attempt(() => appendEntry(descriptor, key, payload)).ok;
    written.add(key);
  };

  /** Copies what is worth keeping into this run's pack, when the old ones are many or mostly stale. */
  const compact = (): boolean => {
    let budget = Math.max(spareBytes, liveBytes);
    const stale = newestFirst.filter((entry) => !used.has(entry));
    if (packs.length < MAX_PACKS && stale.reduce((sum, { length }) => sum + length, 0) <= 2 * budget) return false;
    const spared = stale.filter(({ length }) => (budget -= length) >= 0);
    for (const entry of [...used, ...spared]) append(entry.key, attempt(() => readEntry(entry)).value);
    return true;
  };

  return {
    get(key) {
      const entry = index.get(shortKey(key));
      const payload = entry && attempt(() => readEntry(entry)).value;
      if (!entry || !payload) return undefined;
      used.add(entry);
      liveBytes += payload.length;
      return payload;
    },
    has: (key) => index.has(shortKey(key)),
    put(key, payload) {
      liveBytes += payload.length;
      append(shortKey(key), payload);
    },
    close() {
      const compacted = compact();
      for (const pack of packs) attempt(() => closeSync(pack.descriptor));
      if (descriptor !== undefined) attempt(() => closeSync(descriptor));
      attempt(() => {
        if (intact && written.size > 0) renameSync(draft, join(folder, `${Date.now()}-${randomUUID()}.pack`));
        if (intact && compacted) for (const { path } of packs) rmSync(path, { force: true });
      });
      attempt(() => rmSync(draft, { force: true }));
    },
  };
}

/** Newest first. */
function openPacks(folder: string): { path: string; descriptor: number; entries: PackEntry[] }[] {
  const paths = (attempt(() => readdirSync(folder)).value ?? [])
    .toSorted()
    .toReversed()
    .map((name) => join(folder, name));
  return paths.flatMap((path) => {
    const descriptor = path.endsWith(".pack") ? attempt(() => openSync(path, "r")).value : undefined;
    if (descriptor === undefined) return [];
    return [{ path, descriptor, entries: attempt(() => listPack(descriptor)).value ?? [] }];
  });
}

function shortKey(key: string): string {
  return hash("sha256", key).slice(0, 2 * KEY_BYTES);
}

/** Another build may be pruning the same folder, and the disk may be full. */
function attempt<Value>(action: () => Value): { ok: boolean; value?: Value } {
  try {
    return { ok: true, value: action() };
  } catch {
    return { ok: false };
  }
}
