import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { dirname } from "node:path";
import PQueue from "p-queue";

export type GitResult = { readonly ok: true; readonly output: string } | { readonly ok: false; readonly error: string };

/** A repository's own settings can name programs. These outrank them, for every command that we run. */
const SAFE_SETTINGS = [
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "core.quotePath=false",
  "log.showSignature=false",
  "gc.auto=0",
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

/** Set while a git hook runs, they would point every command at the hook's repository. */
const INHERITED_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;
const MAX_OUTPUT_BYTES = 500 * 1024 * 1024;
const processes = new PQueue({ concurrency: 4 });

/**
 * Runs git in a folder, without a shell. Only a `remote` command may open a connection: otherwise a partial clone
 * would fetch missing objects through whatever transport its settings name.
 */
export function runGit(
  folder: string,
  args: readonly string[],
  options: { readonly remote?: true; readonly env?: Readonly<Record<string, string>> } = {},
): Promise<GitResult> {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_LOCATION.test(name))),
    GIT_ALLOW_PROTOCOL: options.remote ? "https:http:ssh:git:file" : "none",
    GIT_TERMINAL_PROMPT: "0",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LFS_SKIP_SMUDGE: "1",
    ...options.env,
  };
  // Windows looks for a program in the working folder first, so that must not be a repository.
  const settings = { env, cwd: dirname(process.execPath), maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
  return processes.add(
    () =>
      new Promise<GitResult>((resolve) => {
        execFile("git", ["--no-pager", "-C", folder, ...SAFE_SETTINGS, ...args], settings, (error, output, stderr) => {
          if (!error) resolve({ ok: true, output });
          else resolve({ ok: false, error: error.code === "ENOENT" ? "git is not installed" : stderr.trim() });
        });
      }),
  );
}
