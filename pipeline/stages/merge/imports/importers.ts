import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Estate } from "../../../../schemas/estate.ts";
import type { ImportCount, ImportFile, ImportKind } from "../../../../schemas/imports.ts";

export interface Joinable {
  readonly estate: Estate;
  readonly bound: BoundEstate;
}

export interface Joined extends Joinable {
  readonly counts: readonly ImportCount[];
}

/** Each loads its reader only when it is used. Logs are matched later, in enrich. */
export const IMPORTERS: { readonly [Kind in ImportKind]?: (to: Joinable, file: ImportFile) => Promise<Joined> } = {
  // A compiler's index comes first, since it overrules the binder.
  async scip(to, file) {
    const { readScip } = await import("../../extract/imports/scip/read-scip.ts");
    const { joinScip } = await import("./scip/join-scip.ts");
    return joinScip(to, file, readScip(file));
  },

  // A Graphify graph adds what neither has.
  async graphify(to, file) {
    const { readGraphify } = await import("../../extract/imports/graphify/read-graphify.ts");
    const { joinGraphify } = await import("./graphify/join-graphify.ts");
    return joinGraphify(to, file, readGraphify(file));
  },

  // Operations come last, since they join routes.
  async openapi(to, file) {
    const { readOpenApi } = await import("../../extract/imports/openapi/read-openapi.ts");
    const { joinOpenApi } = await import("./openapi/join-openapi.ts");
    return joinOpenApi(to, file, readOpenApi(file));
  },
};
