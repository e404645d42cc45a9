import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { dirname } from "node:path";
import PQueue from "p-queue";
import { gitToken, withoutToken } from "./git-token.ts";

export type GitResult<Output = string> =
  { readonly ok: true; readonly output: Output } | { readonly ok: false; readonly error: string };

interface GitOptions {
  readonly remote?: true;
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string;
}

/** A repository's own settings can name programs. These outrank them, for every command that we run. */
const SAFE_SETTINGS = [
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "core.quotePath=false",
  // On Windows, a clone inside the cache soon passes 260 characters.
  "core.longpaths=true",
  "log.showSignature=false",
  "gc.auto=0",
  "maintenance.auto=false",
  // A server that falls silent must not hold the run lock for ever.
  "http.lowSpeedLimit=1",
  "http.lowSpeedTime=600",
].flatMap((setting) => ["-c", setting]);

/** Set while a git hook runs, git's own would point every command at the hook's repository. */
const NOT_INHERITED =
  /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)|THROUGHLINE_GIT_TOKEN)$/;
const MAX_OUTPUT_BYTES = 500 * 1024 * 1024;
const processes = new PQueue({ concurrency: 4 });

/**
 * Runs git in a folder, without a shell. Only a `remote` command may open a connection: otherwise a partial clone
 * would fetch missing objects through whatever transport its settings name.
 */
export async function runGit(folder: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const result = await runGitForBytes(folder, args, options);
  return result.ok ? { ok: true, output: result.output.toString() } : result;
}

export function runGitForBytes(
  folder: string,
  args: readonly string[],
  options: GitOptions,
): Promise<GitResult<Buffer>> {
  const token = gitToken(options.remote ? process.env : {});
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))),
    GIT_ALLOW_PROTOCOL: options.remote ? "https:http:ssh:git:file" : "none",
    GIT_TERMINAL_PROMPT: "0",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LFS_SKIP_SMUDGE: "1",
    ...token.env,
    ...options.env,
  };
  // Windows looks for a program in the working folder first, so that must not be a repository.
  const settings = { env, cwd: dirname(process.execPath), maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
  const words = ["--no-pager", "-C", folder, ...SAFE_SETTINGS, ...token.args, ...args];
  return processes.add(
    () =>
      new Promise<GitResult<Buffer>>((resolve) => {
        const { stdin } = execFile("git", words, { ...settings, encoding: "buffer" }, (error, output, stderr) => {
          if (!error) resolve({ ok: true, output });
          else if (error.code === "ENOENT") resolve({ ok: false, error: "git is not installed" });
          else resolve({ ok: false, error: withoutToken(stderr.toString().trim(), process.env) });
        });
        // Git may end before it has read everything, and its exit code says why.
        stdin?.on("error", () => undefined).end(options.input);
      }),
  );
}
