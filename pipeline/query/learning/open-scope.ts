import type { NeedScope } from "../../../schemas/answers/learning.ts";
import { SHARED } from "../../../schemas/caller.ts";
import type { JournalRecord } from "../../../schemas/journal.ts";
import { type LearningSettingsRow, type PersonRow, UNASSIGNED, UNKNOWN_AUTHOR } from "../../../schemas/people.ts";
import { UserError } from "../../../schemas/user-error.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { compareText } from "../../text/compare-text.ts";
import { hasRows } from "../has-rows.ts";
import { loadSymbols, reposNamed, type Symbols } from "../load-symbols.ts";
import { findTeam } from "./find-team.ts";

const DAY = 24 * 60 * 60 * 1000;

/** Whose a piece of work is. */
export interface Owner {
  readonly developer: string;
  readonly team: string;
}

/** A question's scope, with what it takes to tell whose a file or a record is. */
export interface Scope {
  readonly snapshot: Snapshot;
  readonly symbols: Symbols;
  readonly settings: LearningSettingsRow;
  readonly by: "developer" | "team";
  readonly asked: Omit<NeedScope, "by">;
  /** By alias. Empty where the snapshot was pulled from a site. */
  readonly people: ReadonlyMap<string, PersonRow>;
  /** The journal's records of the period. */
  readonly records: readonly JournalRecord[];
  readonly isRecent: (date: string) => boolean;
  readonly ofFile: (file: number) => Owner;
  /** Null without a token. */
  readonly ofRecord: (record: JournalRecord) => Owner | null;
  readonly includes: (owner: Owner, repo: string | null) => boolean;
}

export function hasAuthors({ manifest }: Snapshot): boolean {
  return "people.parquet" in manifest.files;
}

export async function openScope(
  snapshot: Snapshot,
  settings: LearningSettingsRow,
  journal: readonly JournalRecord[],
  { by, ...given }: NeedScope & Pick<Scope, "by">,
): Promise<Scope> {
  const isNamed = hasAuthors(snapshot);
  if (!isNamed && (by === "developer" || given.developer !== undefined)) {
    throw new UserError(
      "The snapshot was pulled from a site, which leaves out who wrote what.",
      "Ask by team or repository, or pull from the output folder instead.",
    );
  }
  reposNamed(snapshot, given.repo);
  const [symbols, teams, authors, rows] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("file_teams", ["team"]),
    isNamed ? snapshot.columns("authors", ["author"]) : undefined,
    hasRows(snapshot, "people") ? snapshot.rows("people") : [],
  ]);
  const people = new Map(rows.map((row) => [row.alias, row]));
  function ofRecord({ developer, team }: JournalRecord): Owner | null {
    if (developer === SHARED.developer) return null;
    const person = people.get(developer.toLowerCase());
    return { developer: person?.name ?? developer, team: team === SHARED.team ? (person?.team ?? UNASSIGNED) : team };
  }

  const callers = journal.flatMap((record) => ofRecord(record) ?? []);
  const known = [...Array.from(teams.team), ...[...rows, ...callers].map(({ team }) => team)];
  const asked = {
    repo: given.repo,
    team: given.team && teamNamed(given.team, [...new Set(known)].toSorted(compareText)),
    developer: given.developer && developerNamed(given.developer, people, callers),
  };
  // The period ends with the newest thing known, so that an answer does not change with the clock.
  const end = Math.max(...[settings.newest_commit, journal.at(-1)?.at].map((date) => (date ? Date.parse(date) : 0)));
  const isRecent = (date: string): boolean => end - Date.parse(date) <= settings.period_days * DAY;
  return {
    snapshot,
    symbols,
    settings,
    by,
    asked,
    people,
    records: journal.filter(({ at }) => isRecent(at)),
    isRecent,
    ofFile: (file) => ({ developer: authors?.author[file] ?? UNKNOWN_AUTHOR, team: teams.team[file] ?? UNASSIGNED }),
    ofRecord,
    includes: ({ developer, team }, repo) =>
      developer === (asked.developer ?? developer) && team === (asked.team ?? team) && repo === (asked.repo ?? repo),
  };
}

function teamNamed(given: string, teams: readonly string[]): string {
  const found = findTeam(given, teams);
  if (found !== undefined) return found;
  throw new UserError(`No one team is called "${given}".`, `Use one of: ${teams.join(", ")}.`);
}

function developerNamed(given: string, people: Scope["people"], callers: readonly Owner[]): string {
  const wanted = given.toLowerCase();
  const others = [UNKNOWN_AUTHOR, ...callers.map(({ developer }) => developer)];
  const found = people.get(wanted)?.name ?? others.find((name) => name.toLowerCase() === wanted);
  if (found !== undefined) return found;
  const near = new Set([...people.values()].filter(({ alias }) => alias.includes(wanted)).map(({ name }) => name));
  throw new UserError(
    `No author or token is called "${given}".`,
    near.size > 0
      ? `Did you mean ${[...near].slice(0, 5).join(", or ")}?`
      : "Give a git name, an email address or a token's developer id.",
  );
}
