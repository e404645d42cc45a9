import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Estate } from "../../../../schemas/estate.ts";
import type { ImportReaders } from "../../../../schemas/import-readers.ts";
import type { ImportCount, ImportFile, ImportKind } from "../../../../schemas/imports.ts";

export interface Joinable {
  readonly estate: Estate;
  readonly bound: BoundEstate;
}

export interface Joined extends Joinable {
  readonly counts: readonly ImportCount[];
}

type Importer = (to: Joinable, file: ImportFile, read: ImportReaders) => Promise<Joined>;

/** Each is loaded only when it is used. Logs are matched later, in enrich. */
export const IMPORTERS: { readonly [Kind in ImportKind]?: Importer } = {
  scip: async (to, file, read) => (await import("./scip/join-scip.ts")).joinScip(to, file, await read.scip(file)),
  graphify: async (to, file, read) =>
    (await import("./graphify/join-graphify.ts")).joinGraphify(to, file, await read.graphify(file)),
  openapi: async (to, file, read) =>
    (await import("./openapi/join-openapi.ts")).joinOpenApi(to, file, await read.openapi(file)),
};
