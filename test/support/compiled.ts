import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

/** What users run. `npm test` builds it first. */
export const BIN = fileURLToPath(new URL("../../dist/pipeline/cli/bin.js", import.meta.url));

/** Runs the compiled program without blocking, so that a server of the test's own can answer it. */
export function runCompiled(cwd: string, args: string[], env: Record<string, string> = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}
