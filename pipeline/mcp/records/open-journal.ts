import { randomBytes, randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Caller } from "../../../schemas/caller.ts";
import {
  type CallRecord,
  JOURNAL_FOLDER,
  JOURNAL_FORMAT,
  type JournalEntry,
  type JournalRecord,
  LONGEST_TEXT,
} from "../../../schemas/journal.ts";
import { appendRecords } from "../../state/append-records.ts";
import type { Observer } from "../call.ts";
import { digestOf } from "./digest-of.ts";

export interface Journal extends Observer {
  /** Whether it was written. */
  readonly add: (entry: JournalEntry, caller: Caller) => Promise<boolean>;
  /** The caller's latest queries to this server, the newest first. */
  readonly queriesOf: (caller: Caller) => readonly CallRecord[];
  /** The text, if the journal keeps text. */
  readonly kept: (text: string | undefined) => string | null;
}

/** How far back feedback can reach, for each caller. */
const REMEMBERED = 200;

/** The arguments that say what a query is about; the first that a call has counts. */
const SUBJECTS = ["text", "anchor", "statement", "topic", "query", "question", "term", "path", "id"];

export function openJournal(findState: () => Promise<string>, keepsText: boolean): Journal {
  const file = appendRecords<JournalRecord>(async () => join(await findState(), JOURNAL_FOLDER));
  const session = randomBytes(8).toString("hex");
  const queries = new Map<string, CallRecord[]>();
  let sequence = 0;

  const stamp = ({ developer, team }: Caller, at: number): Omit<JournalRecord, keyof JournalEntry> => ({
    format: JOURNAL_FORMAT,
    id: randomUUID(),
    at: new Date(at).toISOString(),
    session,
    sequence: (sequence += 1),
    developer,
    team,
  });
  const queriesOf = (caller: Caller): CallRecord[] => queries.get(keyOf(caller)) ?? [];
  const kept = (text: string | undefined): string | null => (keepsText && text ? text.slice(0, LONGEST_TEXT) : null);

  return {
    queriesOf,
    kept,
    add: (entry, caller) => file.append({ ...stamp(caller, Date.now()), ...entry }),
    async ended({ caller, at, tool, args, hits, topScore, cached, error, snapshot }) {
      const query = subjectOf(args);
      const record: CallRecord = {
        ...stamp(caller, at),
        kind: "call",
        tool,
        query: kept(query),
        queryDigest: queryDigest(query),
        hits,
        topScore,
        cached,
        error,
        snapshot,
      };
      // A hook's `policy_check` between a query and its feedback is no query.
      if (snapshot !== null || hits !== null)
        queries.set(keyOf(caller), [record, ...queriesOf(caller).slice(0, REMEMBERED - 1)]);
      await file.append(record);
    },
    async close() {
      await file.settled();
    },
  };
}

export function queryDigest(query: string | undefined): string | null {
  return query === undefined ? null : digestOf(query.trim().toLowerCase().replace(/\s+/g, " "));
}

function keyOf({ developer, team }: Caller): string {
  return JSON.stringify([developer, team]);
}

function subjectOf(args: unknown): string | undefined {
  const given = new Map<string, unknown>(Object.entries(args ?? {}));
  return SUBJECTS.map((name) => [given.get(name)].flat().filter((part) => typeof part === "string"))
    .find((parts) => parts.length > 0)
    ?.join(" ");
}
