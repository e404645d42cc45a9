import { spawnSync } from "node:child_process";
import { BIN } from "./compiled.ts";

/** Node's arguments for the compiled program in a small heap. */
export const CAPPED = ["--max-old-space-size=512", BIN];

/** The time catches a hang, and measures nothing. */
export function runCapped(cwd: string, args: string[], input?: string) {
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [...CAPPED, ...args], {
    cwd,
    input,
    encoding: "utf8",
    timeout: 100_000,
    killSignal: "SIGKILL",
  });
  return { status: status ?? signal, stdout, stderr };
}
