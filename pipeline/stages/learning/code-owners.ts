import picomatch from "picomatch";
import type { Repo } from "../../../schemas/estate.ts";
import { baseName } from "../../text/base-name.ts";

interface Rule {
  readonly matches: (path: string) => boolean;
  readonly owners: readonly string[];
  readonly isExclusion: boolean;
  /** Decides between sections: required over optional, a path over a catch-all, then the later line. */
  readonly weight: number;
}

const SECTION = /^(\^?)\[([^\]]+)\](?:\[\d+\])?(?:\s+(.*))?$/;
const ENTRY = /^((?:\\.|[^\s\\])+)(.*)$/;
const CATCH_ALL = /^[/*]+$/;
/** Patterns are untrusted, and each star multiplies the ways in which one can fail to match. */
const MOST_STARS = 5;

/** Gives the team that CODEOWNERS names for a path. `teams` are the configured names. */
export function codeOwners(
  { codeowners, forge }: Pick<Repo, "codeowners" | "forge">,
  teams: readonly string[],
): (path: string) => string | undefined {
  if (!codeowners) return () => undefined;
  const lines = codeowners.text.split("\n").map((line) => line.replace(/(^|\s)#.*/, "").trim());
  const isGitLab =
    forge?.kind === "gitlab" || codeowners.path.startsWith(".gitlab") || lines.some((line) => SECTION.test(line));
  const sections = parseSections(lines, isGitLab);
  return (path) => {
    const whole = codeowners.prefix + path;
    const winners = sections.flatMap((rules) => {
      if (rules.some((rule) => rule.isExclusion && rule.matches(whole))) return [];
      return rules.findLast((rule) => rule.matches(whole)) ?? [];
    });
    return winners
      .toSorted((a, b) => b.weight - a.weight)
      .flatMap(({ owners }) => owners.flatMap((owner) => teamNamed(owner, teams) ?? []))[0];
  };
}

function parseSections(lines: readonly string[], isGitLab: boolean): Rule[][] {
  const sections = new Map<string, Rule[]>();
  let [section, defaults, isOptional] = ["", [] as string[], false];
  for (const [index, line] of lines.entries()) {
    const heading = SECTION.exec(line);
    if (heading) {
      [section, defaults, isOptional] = [heading[2]!.trim().toLowerCase(), wordsOf(heading[3]), heading[1] === "^"];
      continue;
    }
    const [, written, rest] = ENTRY.exec(line) ?? [];
    const isExclusion = written?.startsWith("!") ?? false;
    if (written === undefined || (isExclusion && !isGitLab)) continue;
    const pattern = written.slice(Number(isExclusion)).replace(/\\([ #])/g, "$1");
    if (pattern === "" || pattern.length > 500 || pattern.split(/\*+/).length > MOST_STARS + 1) continue;
    const owners = wordsOf(rest);
    const rank = (isOptional ? 0 : 2) + (CATCH_ALL.test(pattern) ? 0 : 1);
    const rules = sections.get(section) ?? [];
    sections.set(section, rules);
    rules.push({
      matches: matcher(pattern, isGitLab),
      owners: owners.length > 0 ? owners : defaults,
      isExclusion,
      weight: rank * lines.length + index,
    });
  }
  return [...sections.values()];
}

function wordsOf(text = ""): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** As in .gitignore, but `docs/*` stops at that folder's own files, and GitLab anchors only with a leading slash. */
function matcher(pattern: string, isGitLab: boolean): (path: string) => boolean {
  const bare = pattern.replace(/^\/|\/$/g, "");
  if (bare === "") return () => true;
  const isAnchored = pattern.startsWith("/") || (!isGitLab && bare.includes("/"));
  const glob = (isAnchored ? bare : `**/${bare}`).replace(/[()|]/g, "\\$&");
  const globs = [...(pattern.endsWith("/") ? [] : [glob]), ...(pattern.endsWith("/*") ? [] : [`${glob}/**/*`])];
  const options = { dot: true, nonegate: true, noextglob: true, nobrace: true, nobracket: !isGitLab, windows: false };
  const expressions = globs.map((it) => picomatch.makeRe(it, options));
  // Most paths fail on a plain word, which is far cheaper to look for.
  const word = /[[\\]/.test(bare) ? "" : bare.split(/[*?/]/).reduce((a, b) => (b.length > a.length ? b : a));
  return (path) => path.includes(word) && expressions.some((expression) => expression.test(path));
}

/** `@name` and an email address may be a person. Only `@org/team`, or a configured name, is surely a team. */
function teamNamed(owner: string, teams: readonly string[]): string | undefined {
  if (!/^@[^@]/.test(owner)) return undefined;
  const name = owner.slice(1);
  const spellings = new Set([owner, name, baseName(name)].map((it) => it.toLowerCase()));
  return teams.find((team) => spellings.has(team.toLowerCase())) ?? (name.includes("/") ? name : undefined);
}
