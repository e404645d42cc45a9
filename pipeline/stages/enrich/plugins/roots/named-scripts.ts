import type { SourceFile } from "../../../../../schemas/estate.ts";
import { fitsPattern } from "../../../../text/fits-pattern.ts";
import { type Code, type CodeSymbol, type Fact, groupBy, type Plugin } from "../../plugin.ts";
import { folderOf } from "../../../../text/folder-of.ts";
import { exportsOf, rootOf, scriptFiles, wordsOf } from "./root-of.ts";
import { isToolFile } from "./tool-files.ts";

const PAGE = /\.(html|cshtml|razor|as[pc]x|master)$/i;
const SETTINGS = /\/((angular|workspace|project|manifest|function|nest-cli|vercel)\.json|serverless\.ya?ml)$|\.astro$/;
const SCRIPT_EXTENSION = /\.([cm]?[jt]sx?|vue|svelte)$/;
const WORKER =
  /\b(?:Worker|URL|serviceWorker\.register|addModule|fork|importScripts)\(\s*["'`]([^"'`\n]+\.[cm]?[jt]s)["'`]/g;
const GLOB_IMPORT =
  /\b(?:import\.meta\.glob\w*(?:<[^>(]*>)?|require\.context)\(\s*(?![^\n]*\b(?:spec|test|stories)\b)\[?\s*["'`]([^"'`\n]+)|\b(?:import|require)\(\s*`(\.[^`\n]*\$\{[^`\n]*)`/g;

/** Scripts that a page, a bundler's settings or another script names by path, without importing them. */
export const namedScripts: Plugin = {
  name: "named_scripts",
  *declare(code) {
    const scripts = scriptFiles(code);
    if (scripts.length === 0) return;
    const find = scriptFinder(scripts, code);
    const whole = (script: CodeSymbol): CodeSymbol[] => [script, ...exportsOf(script, code)];
    const pages = code.estate.files.filter(({ path, role }) => PAGE.test(path) && role !== "test");
    for (const page of pages) {
      const paths = captures(page.text, /["']([^"'\s<>]+\.[cm]?[jt]sx?)(?:\?[^"'\s]*)?["']/g);
      const words = wordsOf(page.text);
      const loaded = paths.flatMap((path) => find(page, path)).flatMap(whole);
      yield* loaded.filter(({ kind, name }) => kind === "file" || words.has(name)).map(rootOf("page"));
    }
    const tools = scripts.filter(isToolFile).map(({ file }) => file.source);
    for (const settings of [...code.estate.files.filter(({ key }) => SETTINGS.test(key)), ...tools]) {
      const paths = captures(settings.text, /(?:["'`]|handler: *)([\w@~.-]*[/.][\w@./-]+)(?=["'`\s]|$)/g);
      yield* paths
        .flatMap((path) => find(settings, path))
        .flatMap(whole)
        .map(rootOf("tool"));
    }
    for (const { file } of scripts) {
      const workers = captures(file.source.text, WORKER).flatMap((path) => find(file.source, path));
      const globbed = captures(file.source.text, GLOB_IMPORT).flatMap((glob) => matching(file.source, glob, scripts));
      yield* [...workers, ...globbed].flatMap(whole).map(rootOf("bundler"));
    }
    // An alias can put a script in the place of a package, also for the code that a project imports.
    const packages = new Set(code.projects.all.flatMap((project) => project.packages));
    for (const settings of code.estate.files.filter(({ key }) => /\/[jt]sconfig[^/]*\.json$/.test(key))) {
      for (const [, name = "", path = ""] of settings.text.matchAll(/"([^"*]+)"\s*:\s*\[\s*"([^"*]+)"/g))
        if (packages.has(name)) yield* find(settings, path).flatMap(whole).map(rootOf("bundler"));
    }
    yield* globals(scripts, pages, code);
  },
};

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, first, second]) => first ?? second ?? []);
}

function joined(folder: string, path: string): string {
  const parts = folder.split("/");
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** A path starts at its file, at a folder above it, or at one of those folders' web roots. */
function scriptFinder(
  scripts: readonly CodeSymbol[],
  { estate }: Code,
): (from: SourceFile, path: string) => CodeSymbol[] {
  const byStem = groupBy(scripts, ({ file }) => file.source.key.replace(SCRIPT_EXTENSION, ""));
  const mounts = estate.repos.flatMap(({ name, submodules }) =>
    submodules.map(({ path, repo }) => ({ folder: `${name}/${path}/`, repo })),
  );
  const unmounted = (key: string): string => {
    const mount = mounts.find(({ folder }) => key.startsWith(folder));
    return mount ? `${mount.repo}/${key.slice(mount.folder.length)}` : key;
  };
  return (from, path) => {
    if (path.includes("//")) return [];
    const stem = path
      .replace(/^([~@]|%PUBLIC_URL%|\/?_content\/[^/]+)\//, "")
      .replace(SCRIPT_EXTENSION, "")
      .replace(/\.min$/, "");
    // A function host names `file.export`.
    const stems = [stem, ...(/\.ya?ml$/.test(from.path) ? [stem.replace(/\.\w+$/, "")] : [])];
    for (let folder = folderOf(from.key); folder !== ""; folder = folderOf(folder)) {
      const bases = [folder, `${folder}/wwwroot`, `${folder}/public`, `${folder}/src`];
      const found = bases.flatMap((base) => stems.flatMap((it) => byStem.get(unmounted(joined(base, it))) ?? []));
      if (found.length > 0) return found;
    }
    return [];
  };
}

function matching(from: SourceFile, glob: string, scripts: readonly CodeSymbol[]): CodeSymbol[] {
  const pattern = glob.replaceAll(/\$?\{[^}]*\}|\*+\/?/g, "*");
  const path = pattern.startsWith(".")
    ? joined(folderOf(from.key), pattern)
    : `${from.repo}/*${pattern.replace(/^[@~]/, "")}`;
  const parts = `${path}*`.split("*");
  return scripts.filter(({ file }) => file.source !== from && fitsPattern(file.source.key, parts));
}

/** A script that is no module declares globals, which a page or another such script uses by name. */
function globals(scripts: readonly CodeSymbol[], pages: readonly SourceFile[], code: Code): Fact[] {
  const classic = scripts.filter(
    (it) =>
      exportsOf(it, code).length === 0 &&
      it.file.source.language === "javascript" &&
      !/^import\b|\brequire\(/m.test(it.file.source.text),
  );
  if (classic.length === 0) return [];
  const readers = [...pages, ...classic.map(({ file }) => file.source)].map((source) => ({
    source,
    words: wordsOf(source.text),
  }));
  return classic
    .flatMap(({ members }) => members)
    .filter(({ name, file }) =>
      readers.some(
        ({ source, words }) => source !== file.source && source.repo === file.source.repo && words.has(name),
      ),
    )
    .map(rootOf("page"));
}
