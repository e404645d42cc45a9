import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global set-up: one folder for what outlives a test file, since the files share their modules. */
export default function scratchRoot(project) {
  const root = mkdtempSync(join(tmpdir(), "throughline-tests-"));
  project.provide("scratchRoot", root);
  return () => rmSync(root, { recursive: true, force: true });
}
