import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { CONFIG_VERSION } from "../../schemas/config.ts";
import type { Estate } from "../../schemas/estate.ts";
import { UserError } from "../../schemas/user-error.ts";
import { detectRepos } from "../sources/detect-repos.ts";
import { findImportable } from "../sources/imports/find-importable.ts";
import { isInside } from "../sources/is-inside.ts";
import { locateRepos } from "../sources/locate-repos.ts";
import { estateOfRepos, requireSource } from "../sources/read-estate.ts";

/** Writes a configuration that builds the same graph as none would. */
export async function writeConfig(
  file: string,
  dirs: readonly string[],
): Promise<{ names: string[]; importable: number }> {
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new UserError(`${file} already exists.`, "Edit it, or write another with `--config FILE`.");
  }
  const here = process.cwd();
  const home = dirname(resolve(file));
  const entries = withDistinctNames(dirs.length > 0 ? dirs : detectRepos(here));
  const outFolder = resolve("output");
  const estate = await estateOfRepos({
    repos: locateRepos(entries, here),
    config: {},
    outFolder,
    cacheFolder: outFolder,
  });
  const importable = estate.repos.flatMap(findImportable);
  if (importable.length === 0) requireSource(estate);
  const schema = createRequire(import.meta.url).resolve("throughline/throughline.schema.json");
  const lines = [
    "{",
    // A path outside the project would hold for this machine only.
    ...(isInside(home, schema) ? [`  "$schema": ${JSON.stringify(`./${pathFrom(home, schema)}`)},`] : []),
    `  "version": ${CONFIG_VERSION},`,
    '  "repos": [',
    ...entries.map(({ name, folder }, index) => {
      const entry = `{ "name": ${JSON.stringify(name)}, "folder": ${JSON.stringify(pathFrom(home, resolve(folder)))} }`;
      return `    ${entry}${index < entries.length - 1 ? "," : ""} // ${languagesOf(estate, name)}`;
    }),
    "  ],",
    ...databaseLines(estate),
    ...importLines(importable),
    '  // Globs of files to leave out, such as "web/legacy/**".',
    '  "exclude": [],',
    "  // With false, the snapshot and the site hold no source text.",
    '  "storeSource": true',
    "}",
  ];
  mkdirSync(home, { recursive: true });
  writeFileSync(file, `${lines.join("\n")}\n`, { flag: "wx" });
  return { names: entries.map(({ name }) => name), importable: importable.length };
}

/** Folders that share a name take their parent's too. */
function withDistinctNames(folders: readonly string[]): { name: string; folder: string }[] {
  const names = folders.map((folder) => basename(resolve(folder)));
  return folders.map((folder, index) => {
    const name = names[index] ?? "";
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return { name: shared ? `${basename(resolve(join(folder, "..")))}-${name}` : name, folder };
  });
}

function languagesOf(estate: Estate, repo: string): string {
  const languages = estate.files.flatMap((file) => (file.repo === repo && file.language ? [file.language] : []));
  const counts = [...new Set(languages)]
    .toSorted()
    .map((name) => `${languages.filter((one) => one === name).length} ${name}`);
  return counts.length > 0 ? `files: ${counts.join(", ")}` : "no source files";
}

/** As comments, because schema projects are found anyway: the entries matter once projects are mapped to them. */
function databaseLines(estate: Estate): string[] {
  const projects = estate.files.filter(({ path }) => /\.sqlproj$/i.test(path));
  if (projects.length === 0) return [];
  return [
    '  // These databases were detected. To say which code uses which, uncomment them and fill in "projects".',
    '  // "databases": [',
    ...projects.map(({ key }) => {
      const { name, dir } = posix.parse(key);
      return `  //   { "name": ${JSON.stringify(name)}, "folders": [${JSON.stringify(dir)}], "projects": [] },`;
    }),
    "  // ],",
  ];
}

/** As comments, because a file that lies there may be out of date. */
function importLines(importable: readonly object[]): string[] {
  if (importable.length === 0) return [];
  return [
    "  // These files look like something to import. Uncomment those that are kept up to date.",
    '  // "imports": [',
    ...importable.map((entry) => `  //   ${JSON.stringify(entry, null, 1).replaceAll(/\n ?/g, " ")},`),
    "  // ],",
  ];
}

function pathFrom(home: string, path: string): string {
  return relative(home, path).split(sep).join("/") || ".";
}
