import type { Config } from "../../schemas/config.ts";
import type { Diagnostic, Estate, SkippedFile, SourceFile } from "../../schemas/estate.ts";
import type { ImportFile } from "../../schemas/imports.ts";
import type { FileRole, Language } from "../../schemas/vocabulary.ts";
import { matchPaths } from "../graph/match-paths.ts";
import { compareText } from "../text/compare-text.ts";
import { isJsonTooDeep, MAX_JSON_DEPTH } from "../text/parse-json.ts";
import { withoutConnections } from "../text/scan-prisma.ts";
import { decodeText } from "./decode-text.ts";
import { errorCode } from "./error-code.ts";
import { fileKind } from "./file-kind.ts";
import { roleByPath, roleByText } from "./file-role.ts";
import { sha256 } from "./sha256.ts";

export interface FoundFile {
  readonly repo: string;
  readonly path: string;
  readonly size: () => number;
  readonly read: () => Buffer;
}

type Verdict =
  | Pick<SourceFile, "role" | "text" | "hash">
  | { readonly reason: string; readonly problem?: Pick<Diagnostic, "code" | "message"> };

type Content = Pick<SourceFile, "text" | "hash">;

type Matches = (file: FoundFile) => boolean;

interface Rules {
  readonly included: Matches;
  readonly excluded: Matches;
  readonly role: (file: FoundFile) => FileRole | undefined;
}

const MEGABYTE = 1024 * 1024;
const MAX_MEGABYTES = 5;
/** One script often holds a whole database. */
const MAX_SQL_MEGABYTES = 32;
const CONFIGURED_ROLES = ["source", "vendored", "generated", "test"] as const;
/** The two sides of a diff share the bytes of a file that has not changed. */
const contents = new WeakMap<Buffer, Content>();

/** Decides for each file whether it is read, and as what. */
export function classifyFiles(
  found: readonly FoundFile[],
  config: Config,
  imports: readonly ImportFile[] = [],
): Omit<Estate, "repos"> {
  const covered = new Set(imports.filter(({ kind }) => kind === "scip" || kind === "graphify").map(({ repo }) => repo));
  const rules = rulesOf(config);
  const byKey = new Map(found.map((file) => [`${file.repo}/${file.path}`, file]));
  const files: SourceFile[] = [];
  const skipped: SkippedFile[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const [key, file] of [...byKey].toSorted(([a], [b]) => compareText(a, b))) {
    const { repo, path } = file;
    const kind = fileKind(path);
    if (!kind) continue;
    const isCovered = kind.kind === "foreign" && !kind.namesCode && covered.has(repo);
    if (kind.kind === "foreign" && !isCovered) {
      skipped.push({ repo, path, language: kind.language, reason: "unsupported language" });
      if (!kind.namesCode) continue;
    }
    const language = kind.kind === "source" || isCovered ? kind.language : null;
    const verdict = isCompiledTwin(key, byKey) ? { reason: "build output" } : judge(file, language, rules);
    if ("text" in verdict) {
      files.push({ key, repo, path, language, role: verdict.role, text: verdict.text, hash: verdict.hash });
      continue;
    }
    if (language) skipped.push({ repo, path, language, reason: verdict.reason });
    if (verdict.problem) diagnostics.push({ file: key, line: null, ...verdict.problem });
  }
  return { files, skipped, diagnostics, imports };
}

function judge(file: FoundFile, language: Language | null, rules: Rules): Verdict {
  if (rules.excluded(file) || (language && !rules.included(file))) return { reason: "excluded by configuration" };
  const known = rules.role(file) ?? roleByPath(file.path);
  if (known === "vendored") return { reason: known };
  let bytes: Buffer;
  try {
    const limit = language === "sql" ? MAX_SQL_MEGABYTES : MAX_MEGABYTES;
    if (file.size() > limit * MEGABYTE) {
      return {
        reason: "too large",
        problem: { code: "file_too_large", message: `Not read: larger than ${limit} MB.` },
      };
    }
    if (known === "minified") return { reason: known };
    bytes = file.read();
  } catch (error) {
    // The system's own message holds a local path, which must stay out of the snapshot.
    const code = errorCode(error) ?? "unknown error";
    return { reason: "unreadable", problem: { code: "unreadable_file", message: `Not read: ${code}.` } };
  }
  const content = contentOf(bytes);
  if (!content) return { reason: "binary" };
  const { text, hash } = content;
  if (!language && /\.json$/i.test(file.path) && isJsonTooDeep(text)) {
    const message = `Not read: nested more than ${MAX_JSON_DEPTH} levels deep.`;
    return { reason: "too deep", problem: { code: "too_deep", message } };
  }
  if (!language) return { role: "config", text, hash };
  if (language === "prisma") return { role: known ?? "source", ...hashed(withoutConnections(text)) };
  const role = known ?? roleByText(file.path, language, text);
  return role === "vendored" || role === "minified" ? { reason: role } : { role, text, hash };
}

function contentOf(bytes: Buffer): Content | undefined {
  const text = contents.has(bytes) ? undefined : decodeText(bytes);
  if (text !== undefined) contents.set(bytes, hashed(text));
  return contents.get(bytes);
}

function hashed(text: string): Content {
  return { text, hash: sha256(text).slice(0, 32) };
}

/** What `tsc` leaves beside its input when it has no output folder. */
function isCompiledTwin(key: string, all: ReadonlyMap<string, unknown>): boolean {
  const stem = key.replace(/\.js$/, "");
  return stem !== key && (all.has(`${stem}.ts`) || all.has(`${stem}.tsx`));
}

function rulesOf(config: Config): Rules {
  const roles = CONFIGURED_ROLES.map((role) => ({ role, matches: matchPaths(config[role]) }));
  return {
    included: config.include?.length ? matchPaths(config.include) : () => true,
    excluded: matchPaths(config.exclude),
    role: (file) => roles.find(({ matches }) => matches(file))?.role,
  };
}
