import { getNodeValue, findNodeAtLocation, type ParseError, parseTree } from "jsonc-parser";
import type { CorpusFile, Problem, RepoPath, Slice } from "../../../schemas/corpus.ts";
import { isJsonTooDeep, MAX_JSON_DEPTH } from "../../text/parse-json.ts";
import { globsInside } from "./compile-glob.ts";
import { joinPath, pathFrom } from "./join-path.ts";
import { isFields, textOf, textsOf } from "./read-yaml.ts";

export const SLICES_FILE = ".island-slices.json";

/** One outside every repository has an empty `repo`. */
export interface SlicesFile extends CorpusFile {
  /** Where a root lies in the estate, and its path from this file. */
  readonly locate: (root: string) => (RepoPath & { readonly way: string }) | undefined;
}

export interface SlicePlan {
  readonly slices: readonly Slice[];
  readonly problems: readonly Problem[];
}

export const DEFAULT_GLOBS = ["src/**"];
const CODE_GLOBS = "cs razor cshtml ts tsx js jsx vue svelte sql".split(" ").map((ending) => `**/*.${ending}`);

/** The slices that the files declare, and one for each repository that they leave without. */
export function planSlices(
  repos: readonly { readonly name: string; readonly hasSrc: boolean }[],
  files: readonly SlicesFile[],
): SlicePlan {
  const plans = files.map(declaredSlices);
  const declared = plans.flatMap((plan) => plan.slices);
  const implied = repos
    .filter(({ name }) => !declared.some(({ repo }) => repo === name))
    .map(({ name, hasSrc }) => ({ name, repo: name, path: "", sourceGlobs: hasSrc ? DEFAULT_GLOBS : CODE_GLOBS }));
  const slices: Slice[] = [];
  for (const slice of [...declared, ...implied]) {
    if (slices.some(({ repo, path }) => repo === slice.repo && path === slice.path)) continue;
    // Two repositories may each call their own slice `umbrella`.
    const isTaken = slices.some(({ name }) => name === slice.name);
    slices.push(isTaken ? { ...slice, name: joinPath(slice.repo, slice.path, slice.name) } : slice);
  }
  return { slices, problems: plans.flatMap((plan) => plan.problems) };
}

function declaredSlices({ repo, path, text, locate }: SlicesFile): SlicePlan {
  const problems: Problem[] = [];
  const report = (offset: number | undefined, severity: Problem["severity"], code: string, message: string): [] => {
    problems.push({ repo, path, line: text.slice(0, offset ?? 0).split("\n").length, severity, code, message });
    return [];
  };
  if (isJsonTooDeep(text)) {
    const message = `It is nested more than ${MAX_JSON_DEPTH} levels deep.`;
    return { slices: report(0, "error", "bad_slices_file", message), problems };
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const list = tree && findNodeAtLocation(tree, ["slices"]);
  if (errors[0] || !tree || list?.type !== "array") {
    const message = errors[0] ? "This is not valid JSON." : '"slices" must be a list of { "name", "root" }.';
    return { slices: report(errors[0]?.offset ?? list?.offset, "error", "bad_slices_file", message), problems };
  }
  const globsNode = findNodeAtLocation(tree, ["source_globs"]);
  const written = textsOf(globsNode && getNodeValue(globsNode));
  const globs = written.length > 0 ? written : DEFAULT_GLOBS;
  const names = new Set<string>();
  const found = (list.children ?? []).flatMap((node) => {
    const entry: unknown = getNodeValue(node);
    const [name, root] = isFields(entry) ? [textOf(entry["name"]), entry["root"]] : [null];
    if (name === null || typeof root !== "string") {
      return report(node.offset, "error", "bad_slices_file", 'A slice needs a "name" and a "root".');
    }
    if (names.has(name)) return report(node.offset, "error", "bad_slices_file", `Two slices are named "${name}".`);
    names.add(name);
    const place = locate(root);
    if (place) return [{ name, ...place, sourceGlobs: globsFor(place.way, globs) }];
    const message = `The slice "${name}" is not read: its root is no folder of the repositories at hand.`;
    return report(node.offset, "warning", "slice_not_read", message);
  });
  // Globs start at the file. Where they cannot have been meant so, each slice takes them from its own root.
  const noneFits = found.every(({ sourceGlobs }) => sourceGlobs.length === 0);
  const slices = found.map((it): Slice => ({
    declared: true,
    name: it.name,
    repo: it.repo,
    path: it.path,
    sourceGlobs: it.sourceGlobs.length === 0 && (noneFits || it.repo !== repo) ? globs : it.sourceGlobs,
  }));
  return { slices, problems };
}

function globsFor(way: string, globs: readonly string[]): string[] {
  return [...new Set(globs.flatMap((glob) => globsInside(way, glob)))];
}

/** For a file at a repository's root, when nothing is known of what lies around it. */
export function locateInside(repo: string): SlicesFile["locate"] {
  return (root) => {
    const path = joinPath(root);
    return pathFrom("..", `${path}/`) === undefined && !root.startsWith("/") ? { repo, path, way: path } : undefined;
  };
}
