import { z } from "zod";
import { Freshness } from "./freshness.ts";

/** Where a site keeps its `SiteData`; the snapshot's files lie beside it, in a folder named after the digest. */
export const SITE_DATA = "data/site.json";

/** What a site knows of the run that made it. Unlike `latest.json`, it holds no local path. */
export const SiteData = z.object({ digest: z.string().regex(/^[0-9a-f]+$/), freshness: Freshness.optional() });
export type SiteData = z.infer<typeof SiteData>;
