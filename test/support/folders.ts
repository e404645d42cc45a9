import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { Files } from "./estate.ts";

/** A real folder that holds `files` until the test ends. */
export function folderOf(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "throughline-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function git(folder: string, ...args: string[]): string {
  const settings = [
    "user.name=Author A",
    "user.email=a@example.invalid",
    "commit.gpgSign=false",
    "init.defaultBranch=main",
  ];
  const flags = settings.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...flags, ...args], { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits the folder with `files` written into it, and returns the commit. */
export function commit(folder: string, files: Files = {}, author = "Author A"): string {
  writeFiles(folder, files);
  git(folder, "init");
  git(folder, "add", ".");
  const email = `${author.replace(/\W/g, "").toLowerCase()}@example.invalid`;
  git(folder, "commit", "--allow-empty", "--message=Change", `--author=${author} <${email}>`);
  return git(folder, "rev-parse", "HEAD");
}
