import type { Corpus, CorpusFile } from "./corpus.ts";
import type { Forge } from "./forge.ts";
import type { ImportFailure, ImportFile } from "./imports.ts";
import type { FileRole, Language } from "./vocabulary.ts";

/** `repo/path`, with forward slashes. */
export type FileKey = string;

export interface Codeowners {
  readonly path: string;
  readonly text: string;
  /** From the folder that its patterns start at to the repository's: empty, or ending in a slash. */
  readonly prefix: string;
}

export interface Repo {
  readonly name: string;
  /** A local path, so it never enters a snapshot. */
  readonly folder: string;
  readonly commit: string | null;
  readonly forge?: Forge;
  readonly codeowners?: Codeowners;
  /** Submodules that stand for another repository of the estate. */
  readonly submodules: readonly { readonly path: string; readonly repo: string }[];
}

export interface SourceFile {
  readonly key: FileKey;
  readonly repo: string;
  readonly path: string;
  /** Null for configuration. */
  readonly language: Language | null;
  readonly role: FileRole;
  /** Decoded, without a byte-order mark, and with `\n` line ends. */
  readonly text: string;
  /** Of `text`, so that the way a file was saved changes nothing. */
  readonly hash: string;
}

export interface SkippedFile {
  readonly repo: string;
  readonly path: string;
  /** Any language's name, also one that throughline does not read. */
  readonly language: string;
  readonly reason: string;
}

export interface Diagnostic {
  readonly file: FileKey;
  readonly line: number | null;
  /** A stable snake_case word, such as `syntax_error`. */
  readonly code: string;
  readonly message: string;
}

export interface Estate {
  /** Sorted by name. */
  readonly repos: readonly Repo[];
  /** Sorted by key. */
  readonly files: readonly SourceFile[];
  readonly skipped: readonly SkippedFile[];
  readonly diagnostics: readonly Diagnostic[];
  /** In the order in which they are joined. */
  readonly imports: readonly ImportFile[];
  /** Imports that are named, but are not there. */
  readonly missingImports?: readonly ImportFailure[];
  /** With the files that it was parsed from. Absent where the repositories hold no document or term. */
  readonly corpus?: Corpus & { readonly files: readonly CorpusFile[] };
}
