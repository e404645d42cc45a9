import ignore, { type Ignore } from "ignore";
import type { Diagnostic, Repo } from "../../schemas/estate.ts";
import { UserError } from "../../schemas/user-error.ts";
import type { FoundFile } from "./classify-files.ts";
import { type FileTree, textIn, type TreeEntry } from "./file-tree.ts";

interface IgnoreFile {
  /** Its folder inside the repository: empty, or ending in a slash. */
  readonly prefix: string;
  readonly rules: Ignore;
}

const MAX_DEPTH = 100;

const NEVER_SOURCE =
  /^(node_modules|bower_components|jspm_packages|\.(git|hg|svn|vs|idea|yarn|pnpm-store|venv|next|nuxt|output|svelte-kit|angular|astro|turbo|nx|cache|parcel-cache|vercel|docusaurus))$/;

/** A folder is build output only beside the manifest that builds it: `bin` also holds a package's scripts. */
const BUILD_OUTPUT = [
  { folder: /^(bin|obj)$/i, manifest: /\.(cs|vb|fs|sql)proj$/i },
  { folder: /^(dist|coverage|storybook-static)$/, manifest: /^package\.json$/ },
];

/**
 * Every file of a repository that git would not ignore. No link is followed: what it names is either found under its
 * own path or lies outside the repository.
 */
export function listFiles(
  repo: Repo,
  root: FileTree,
  tracked: readonly string[],
  excludedFolders: ReadonlySet<string>,
): { files: FoundFile[]; diagnostics: Diagnostic[] } {
  const files: FoundFile[] = [];
  const diagnostics: Diagnostic[] = [];
  const kept = withFolders(tracked);
  const submodules = new Set(repo.submodules.map(({ path }) => path));

  const visit = (tree: FileTree, prefix: string, inherited: readonly IgnoreFile[], folderIgnored: boolean): void => {
    if (prefix.split("/").length > MAX_DEPTH + 1) {
      const message = `Not read: the folder is more than ${MAX_DEPTH} levels deep.`;
      diagnostics.push({ file: `${repo.name}/${prefix}`, line: null, code: "too_deep", message });
      return;
    }
    let entries: readonly TreeEntry[];
    let ignores = inherited;
    try {
      entries = tree();
      const text = textIn(entries, ".gitignore");
      if (text) {
        ignores = [{ prefix, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }, ...inherited];
      }
    } catch (error) {
      if (error instanceof UserError) throw error;
      const file = `${repo.name}/${prefix}`;
      diagnostics.push({ file, line: null, code: "unreadable_folder", message: "The folder could not be read." });
      return;
    }
    if (prefix !== "" && isOwnOutput(entries)) return;
    for (const entry of entries) {
      // macOS stores accents decomposed.
      const path = prefix + entry.name.normalize("NFC");
      if (entry.kind === "file") {
        if (!kept.has(path) && (folderIgnored || isIgnored(path, ignores))) continue;
        files.push({ repo: repo.name, path, size: entry.size, read: entry.read });
      } else if (entry.kind === "folder") {
        if (entry.location !== undefined && excludedFolders.has(entry.location)) continue;
        if (submodules.has(path) || isNeverSource(entry.name, entries)) continue;
        const ignored = folderIgnored || isIgnored(`${path}/`, ignores);
        if (!ignored || kept.has(path)) visit(entry.entries, `${path}/`, ignores, ignored);
      }
    }
  };

  visit(root, "", [], false);
  return { files, diagnostics };
}

/** The nearest ignore file with an opinion decides. */
function isIgnored(path: string, nearestFirst: readonly IgnoreFile[]): boolean {
  for (const { prefix, rules } of nearestFirst) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function isNeverSource(name: string, siblings: readonly TreeEntry[]): boolean {
  return (
    NEVER_SOURCE.test(name) ||
    BUILD_OUTPUT.some(({ folder, manifest }) => folder.test(name) && siblings.some((one) => manifest.test(one.name)))
  );
}

/** The `--out` of some earlier build. */
function isOwnOutput(entries: readonly TreeEntry[]): boolean {
  return entries.some(({ name }) => name === "latest.json") && entries.some(({ name }) => name === "snapshots");
}

function withFolders(paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const tracked of paths) {
    let path = tracked.normalize("NFC");
    while (path !== "" && !all.has(path)) {
      all.add(path);
      path = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    }
  }
  return all;
}
