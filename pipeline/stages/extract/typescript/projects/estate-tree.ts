import { posix } from "node:path";
import { parse, type ParseError } from "jsonc-parser";
import type { z } from "zod";
import type { Diagnostic, Estate, FileKey, SourceFile } from "../../../../../schemas/estate.ts";
import { foldPath } from "../../../../text/fold-path.ts";

/** The estate as one tree of paths, with each repository as a top folder. Nothing here touches the disk. */
export interface EstateTree {
  readonly jsonFiles: readonly FileKey[];
  readonly scriptFiles: readonly FileKey[];
  /** Of the JSON files read so far. */
  readonly diagnostics: readonly Diagnostic[];
  /** Joins paths, and steps from a submodule into the repository that it stands for. */
  readonly join: (folder: string, ...paths: string[]) => string;
  /** The script that a path means, with or without its extension or `index`. */
  readonly script: (path: string) => FileKey | undefined;
  /** The same where letter case does not count, as on Windows and macOS. */
  readonly scriptInAnyCase: (path: string) => FileKey | undefined;
  /** A folder, script or JSON file in the letter case that it really has. Any other path stays as it is. */
  readonly spelled: (path: string) => string;
  readonly json: <Value>(key: FileKey, schema: z.ZodType<Value>) => Value | undefined;
}

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts", ".vue"];
const SOURCES_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

export function estateTree(estate: Estate, scripts: readonly SourceFile[]): EstateTree {
  const keys = new Set(scripts.map((file) => file.key));
  const texts = new Map(estate.files.filter((file) => file.path.endsWith(".json")).map((it) => [it.key, it.text]));
  const mounts = estate.repos.flatMap(({ name, submodules }) =>
    submodules.map(({ path, repo }) => ({ prefix: `${name}/${path}/`, repo })),
  );
  const diagnostics: Diagnostic[] = [];
  const parsed = new Map<FileKey, unknown>();

  let spellings: Spellings | undefined;

  function spelled(path: string): string {
    spellings ??= spellingsOf([...keys, ...texts.keys()]);
    return spellings.exact.has(path) ? path : (spellings.byFolded.get(foldPath(path).replace(/\/$/, "")) ?? path);
  }

  function parseOnce(key: FileKey, text: string): unknown {
    if (parsed.has(key)) return parsed.get(key);
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors[0]) {
      const line = text.slice(0, errors[0].offset).split("\n").length;
      diagnostics.push({
        file: key,
        line,
        code: "syntax_error",
        message: "This is not valid JSON; it is read in part.",
      });
    }
    parsed.set(key, value);
    return value;
  }

  return {
    jsonFiles: [...texts.keys()],
    scriptFiles: [...keys],
    diagnostics,
    join(folder, ...paths) {
      const joined = posix.join(folder, ...paths.map((path) => path.replaceAll("\\", "/").normalize("NFC")));
      const mount = mounts.find(({ prefix }) => `${joined}/`.startsWith(prefix));
      return mount ? mount.repo + joined.slice(mount.prefix.length - 1) : joined;
    },
    script: (path) => candidatesFor(path).find((candidate) => keys.has(candidate)),
    scriptInAnyCase: (path) =>
      candidatesFor(path)
        .map(spelled)
        .find((it) => keys.has(it)),
    spelled,
    json(key, schema) {
      const text = texts.get(key);
      return text === undefined ? undefined : schema.safeParse(parseOnce(key, text)).data;
    },
  };
}

interface Spellings {
  readonly exact: ReadonlySet<string>;
  readonly byFolded: ReadonlyMap<string, string>;
}

/** Of each file, and of each folder above one. */
function spellingsOf(files: readonly FileKey[]): Spellings {
  const exact = new Set(files);
  for (const path of exact) exact.add(posix.dirname(path));
  return { exact, byFolded: new Map([...exact].map((path) => [foldPath(path), path])) };
}

function candidatesFor(path: string): string[] {
  const index = posix.join(path, "index");
  const indexes = EXTENSIONS.map((extension) => index + extension);
  if (path.endsWith("/")) return indexes;
  const written = posix.extname(path);
  const sources = (SOURCES_OF[written] ?? []).map((extension) => path.slice(0, -written.length) + extension);
  return [...sources, path, ...EXTENSIONS.map((extension) => path + extension), ...indexes];
}

/** The folders around a file, nearest first, up to its repository. */
export function foldersAround(key: FileKey): string[] {
  const parts = key.split("/");
  return parts.slice(1).map((_, index) => parts.slice(0, parts.length - 1 - index).join("/"));
}
