import { createRequire } from "node:module";

/** By the package's own name, which resolves alike from the sources and from `dist`. */
export function readVersion(): string {
  const manifest: { version: string } = createRequire(import.meta.url)("throughline/package.json");
  return manifest.version;
}
