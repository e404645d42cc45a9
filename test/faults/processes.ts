import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { BIN } from "../support/compiled.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export interface Ended {
  readonly status: number | string;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Hold {
  readonly at: string;
  readonly nth?: number;
  /** Only say so. */
  readonly goOn?: boolean;
}

/** Patterns are matched against the lines that interfere.cjs makes of file operations. */
interface Fault {
  readonly holds?: readonly Hold[];
  readonly refuse?: { readonly at: string; readonly code: string; readonly times?: number };
  readonly trace?: string;
  readonly crash?: { readonly on: string; readonly by: string; readonly times: number; readonly count: string };
  /** The system's own limit on the size of a file, in blocks of 512 bytes. */
  readonly fileBlocks?: number;
}

/** The compiled program as a process of its own. */
export function start(cwd: string, args: readonly string[], fault: Fault = {}) {
  const options = [`--require ${JSON.stringify(here("interfere.cjs"))}`];
  if (fault.crash?.by === "memory") options.push("--max-old-space-size=96");
  const env = { ...process.env, NODE_OPTIONS: options.join(" "), THROUGHLINE_TEST_FAULT: JSON.stringify(fault) };
  const limit = fault.fileBlocks ? ["sh", "-c", `ulimit -f ${fault.fileBlocks} && exec "$@"`, "sh"] : [];
  const [program, ...words] = [...limit, process.execPath, BIN, ...args];
  const child = spawn(program, words, { cwd, env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const said = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name].on("data", (bytes) => (said[name] += bytes));
  const ended = once(child, "close").then(([code, signal]): Ended => ({ status: code ?? signal, ...said }));

  const says = (stream: keyof typeof said, pattern: RegExp) =>
    new Promise<string>((resolve, reject) => {
      const look = () => {
        const found = pattern.exec(said[stream]);
        if (found) resolve(found[0]);
      };
      child[stream].on("data", look);
      look();
      void ended.then(() => reject(new Error(`It ended without saying ${pattern}:\n${said.stderr}`)));
    });

  return {
    pid: child.pid!,
    ended,
    says,
    held: () => says("stderr", /held at .*\n/),
    release: () => (child.stdin.end(), ended),
    kill: () => (child.kill("SIGKILL"), ended),
  };
}

/** The compiled program in one lasting process, without faults. Commands take turns. */
export function resident() {
  const child = fork(here("resident.mjs"), { execArgv: [] });
  const run = async (cwd: string, ...args: string[]): Promise<Ended> => {
    child.send({ cwd, args });
    return (await once(child, "message"))[0];
  };
  return { run, stop: () => void child.kill() };
}

export type Run = ReturnType<typeof resident>["run"];
