import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect } from "vitest";
import { listFiles } from "../../pipeline/publish/list-files.ts";
import { SHELL } from "../../pipeline/publish/packaged.ts";
import { PRIVATE_FILES } from "../../schemas/manifest.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { stackWith } from "../support/servers.ts";
import type { Run } from "./processes.ts";

export const BUILD = ["build", "api", "db", "--out", "out", "--workers", "1", "--json"];
export const TRACE = ["trace", "MainController", "--out", "out", "--json"];

/** Every version has a route and a table of its own, so an answer that mixes two shows it. */
export const versionOf = (version: number) => ({
  ...stackWith(`GET /pets/v${version}`),
  "api/Keeper.cs": "public class Keeper { public void Feed() {} }",
});

const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");
export const jsonAt = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

const colds = new Map<number, { digest: string; answer: string }>();

/** What a version gives from nothing. A digest covers every byte of its snapshot. */
export async function coldOf(run: Run, version: number) {
  if (!colds.has(version)) {
    const root = folderOf(versionOf(version));
    const digest = await build(run, root);
    const { stdout: answer } = await run(root, ...TRACE);
    expect(answer).toContain(`dbo.get_pets_v${version}`);
    colds.set(version, { digest, answer });
  }
  return colds.get(version)!;
}

export async function build(run: Run, root: string, ...flags: string[]): Promise<string> {
  const { status, stdout, stderr } = await run(root, ...BUILD, ...flags);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).snapshot;
}

/** A folder in which version 0 is published and the sources are at version 1. */
export async function aboutToChange(run: Run, ...flags: string[]): Promise<string> {
  const root = folderOf(versionOf(0));
  await build(run, root, ...flags);
  writeFiles(root, versionOf(1));
  return root;
}

/** A query gives the whole answer of one of these versions, and the site is all of one. Returns the two. */
export async function expectWhole(run: Run, root: string, versions: readonly number[], site = "site") {
  const known = [];
  for (const version of versions) known.push(await coldOf(run, version));
  const { stdout, stderr } = await run(root, ...TRACE);
  expect(
    known.map(({ answer }) => answer),
    stderr,
  ).toContain(stdout);
  expect(await run(root, "verify", "--all", "--out", "out")).toMatchObject({ status: 0 });
  const shown = await wholeSite(join(root, "out", site));
  expect(known.map(({ digest }) => digest)).toContain(shown);
  return {
    answers: versions[known.findIndex(({ answer }) => answer === stdout)],
    shows: versions[known.findIndex(({ digest }) => digest === shown)],
  };
}

/** The next build gives the cold bytes, and nothing of the fault is left. */
export async function expectRecovery(run: Run, root: string, version: number, ...flags: string[]) {
  expect(await build(run, root, ...flags)).toBe((await coldOf(run, version)).digest);
  await expectWhole(run, root, [version]);
  expect(litterIn(root)).toEqual([]);
}

export function litterIn(root: string): string[] {
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.draft$|\.lock\/|^out\/\.(?!lock$|gitignore$|latest\.json$)/.test(path));
}

async function wholeSite(site: string): Promise<string> {
  const read = (path: string) => readFileSync(join(site, path));
  const { digest } = jsonAt(site, "data/site.json");
  expect([sha256(read(`data/${digest}/manifest.json`)), jsonAt(site, "data/diff.json").snapshot]).toEqual([
    digest,
    digest,
  ]);
  const listed = Object.entries<{ sha256: string }>(jsonAt(site, "data", digest, "manifest.json").files);
  const wrong = [
    ...listed.filter(
      ([path, it]) => !PRIVATE_FILES.includes(path) && sha256(read(`data/${digest}/${path}`)) !== it.sha256,
    ),
    ...(await listFiles(SHELL)).filter((path) => !read(path).equals(readFileSync(join(SHELL, path)))),
    ...(await listFiles(join(site, "data")))
      .map((path) => `data/${path}`)
      .filter((path) => !path.endsWith(".br"))
      .filter(
        (path) => !existsSync(join(site, `${path}.br`)) || !brotliDecompressSync(read(`${path}.br`)).equals(read(path)),
      ),
  ];
  expect(wrong).toEqual([]);
  return digest;
}
