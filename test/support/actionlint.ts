import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";
import type { Files } from "./estate.ts";
import { folderOf, git } from "./folders.ts";

const NOT_FOUND = "actionlint was not found. Put it on PATH.";

export function needActionlint(skip: TestContext["skip"]): void {
  const installed = spawnSync("actionlint", ["-version"]).status === 0;
  skip(!installed && process.env.THROUGHLINE_NO_SKIP !== "1", NOT_FOUND);
  if (!installed) throw new Error(NOT_FOUND);
}

/** Checks the workflows of a repository that holds `files`. */
export function actionlint(files: Files): { status: number | null; output: string } {
  const folder = folderOf(files);
  git(folder, "init");
  const { status, stdout, stderr } = spawnSync("actionlint", ["-oneline"], { cwd: folder, encoding: "utf8" });
  return { status, output: stdout + stderr };
}
