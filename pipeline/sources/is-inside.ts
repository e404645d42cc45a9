import { isAbsolute, relative, sep } from "node:path";

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
