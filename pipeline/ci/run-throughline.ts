import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { entryModule } from "../sources/own-files.ts";

const BIN = fileURLToPath(entryModule("cli/bin"));
export const FAILED = 2;

/**
 * Runs a command in a process of its own, so that we outlive one that runs out of memory, and so that what reads
 * the pull request never holds the token that writes.
 */
export function runThroughline(args: readonly string[]): { readonly code: number; readonly output: string } {
  const { status, stdout } = spawnSync(process.execPath, [BIN, ...args], {
    env: { ...process.env, THROUGHLINE_COMMENT_TOKEN: undefined },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  // A failed gate exits with 1 after its report. So does Node when it crashes, but with none.
  return { code: status === 0 || (status === 1 && stdout !== "") ? status : FAILED, output: stdout };
}
