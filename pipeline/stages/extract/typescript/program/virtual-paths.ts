import type { ts } from "../compiler.js";
import type { FileKey } from "../../../../../schemas/estate.ts";

export const STANDARD_FOLDER = "/standard";
const ESTATE = "/estate/";
const LIBRARY = "/library/";
const DECLARATIONS = ".d.ts";

export function estatePath(key: FileKey): string {
  return ESTATE + key;
}

export function libraryPath(specifier: string): string {
  return LIBRARY + specifier + DECLARATIONS;
}

export function keyOf({ fileName }: ts.SourceFile): FileKey | undefined {
  return fileName.startsWith(ESTATE) ? fileName.slice(ESTATE.length) : undefined;
}

/** For a file outside the estate: the specifier that it declares, or `global`. */
export function libraryOf({ fileName }: ts.SourceFile): string {
  return fileName.startsWith(LIBRARY) ? fileName.slice(LIBRARY.length, -DECLARATIONS.length) : "global";
}
