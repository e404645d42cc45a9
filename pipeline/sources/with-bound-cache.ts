import { join } from "node:path";
import type { BoundCache } from "../../schemas/bound-cache.ts";
import { codeDigest } from "./code-digest.ts";
import { openFactCache } from "./open-fact-cache.ts";

/** Its packs lie apart from those of extraction, since each cache prunes what its own run did not use. */
export function withBoundCache<Result>(cacheFolder: string, work: (cache: BoundCache) => Result): Result {
  const cache = openFactCache(join(cacheFolder, "bound"));
  try {
    return work({
      get: (key) => cache.get(`${codeDigest()} ${key}`),
      put: (key, payload) => cache.put(`${codeDigest()} ${key}`, payload),
    });
  } finally {
    cache.close();
  }
}
