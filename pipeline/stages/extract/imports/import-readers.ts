import type { ImportReaders } from "../../../../schemas/import-readers.ts";

/** Each loads its libraries only when it is used. */
export const IMPORT_READERS: ImportReaders = {
  scip: async (file) => (await import("./scip/read-scip.ts")).readScip(file),
  graphify: async (file) => (await import("./graphify/read-graphify.ts")).readGraphify(file),
  openapi: async (file) => (await import("./openapi/read-openapi.ts")).readOpenApi(file),
};
