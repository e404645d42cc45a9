import type { JournalRecord } from "../../../schemas/journal.ts";
import { counted } from "../../report/phrases.ts";
import type { Host } from "../query.ts";

const DAY = 86_400_000;

export interface Window {
  /** Oldest first. */
  readonly records: readonly JournalRecord[];
  readonly since: string | null;
  readonly damaged: number;
  /** Why it is empty, or incomplete. */
  readonly notes: string[];
}

/** The journal's last `days`, or all of it. A record from a clock that runs ahead counts as recent. */
export async function readWindow({ journal, journalDamage, now }: Host, days: number | undefined): Promise<Window> {
  if (!journal || !now) {
    return { records: [], since: null, damaged: 0, notes: ["The usage journal cannot be read from here."] };
  }
  const all = await journal();
  const damaged = (await journalDamage?.()) ?? 0;
  const start = days === undefined ? undefined : now() - days * DAY;
  const records = start === undefined ? all : all.filter(({ at }) => Date.parse(at) >= start);
  const last = all.at(-1);
  const whyEmpty = last
    ? `The journal's last record is of ${last.at.slice(0, 10)}, before these days.`
    : "The usage journal is empty. Run the MCP server with `--journal`, or gather journals with `build --gather-journals`.";
  return {
    records,
    since: start === undefined ? null : new Date(start).toISOString(),
    damaged,
    notes: [
      ...(records.length === 0 ? [whyEmpty] : []),
      ...(damaged > 0 ? [`Left out of the journal: ${counted(damaged, "damaged line")}.`] : []),
    ],
  };
}
