import type { Frame, LogLine, Message } from "../../../schemas/log-facts.ts";
import { readFrame } from "./read-frame.ts";
import { readRecord } from "./read-record.ts";
import { readTime } from "./read-time.ts";
import { singleSpaced, withoutColours } from "./template.ts";

type Content = Pick<LogLine, "time" | "items">;

export const LONGEST_LINE = 1_000_000;
/** Of a longer message, only this much is matched. */
const LONGEST_MESSAGE = 8000;
/** A collector's record can hold a logger's. */
const DEEPEST_RECORD = 3;
/** Microsoft's console logger puts this on a line of its own, and the message on the next. */
const HEADING = /\b(?:trce|dbug|info|warn|fail|crit): ([\w.]{1,300})\[-?\d+\]$/;
const CONTINUES = /^(?:\s|--- |[\w.]{0,200}(?:Error|Exception)\b)/;
/** What stands between the frames of one trace. */
const FILLER = /^(?:--- .* ---|at .* \((?:<anonymous>|native|index \d+)\))$/;

/** The lines of a log in any of the formats, which may be mixed. */
export function* readLogLines(lines: Iterable<string>): Iterable<LogLine> {
  let number = 0;
  let time: string | null = null;
  let category: string | undefined;
  for (const raw of lines) {
    number += 1;
    if (raw.length > LONGEST_LINE) {
      yield { number, time: null, items: [], isTooLong: true };
      continue;
    }
    const line = withoutColours(raw).trimEnd();
    if (line === "") continue;
    const continues = CONTINUES.test(line);
    if (!continues) category = line.endsWith("]") ? HEADING.exec(line.slice(-400))?.[1] : undefined;
    const content = readLine(line, category, 0);
    time = content.time ?? (continues ? time : null);
    yield { number, time, items: category !== undefined && !continues ? [] : content.items };
  }
}

function readLine(line: string, category: string | undefined, depth: number): Content {
  const open = depth < DEEPEST_RECORD && line.endsWith("}") ? line.search(/\{ ?"/) : -1;
  const record = open < 0 ? undefined : readRecord(line.slice(open));
  if (!record) return { time: readTime(line), items: plainItems(line, category) };
  const name = record.category ?? category;
  const read = (text: string): Content[] =>
    text.split(/\r\n?|\n/).map((each) => readLine(withoutColours(each).trimEnd(), name, depth + 1));
  const { message, template } = record;
  const said = message === undefined || template !== undefined ? [] : read(message);
  const isBare = message === undefined && template === undefined && record.errors.length === 0;
  // Fields can also follow a plain message.
  const isPlain = line.slice(0, open).trim() !== "" || (isBare && depth > 0);
  return {
    time: record.time ?? (isPlain ? readTime(line) : null) ?? said[0]?.time ?? null,
    items: [
      ...(isPlain ? plainItems(line, name) : []),
      ...(template === undefined ? [] : [{ text: shortened(message ?? template), template, category: name }]),
      ...[...said, ...record.errors.flatMap(read)].flatMap(({ items }) => items),
    ],
  };
}

function plainItems(line: string, category: string | undefined): (Message | Frame)[] {
  const frame = readFrame(line);
  if (frame) return [frame];
  const text = shortened(line);
  if (text === "" || FILLER.test(text)) return [];
  // A trace whose line breaks were turned into spaces still has its frames' indentation.
  const [first = "", ...rest] = line.split(/(?<=\S {0,8}) (?= {2}at \S)/);
  const frames = rest.flatMap((each) => readFrame(each.replace(/ --- End of .*/, "")) ?? []);
  return frames.length > 0 ? [{ text: shortened(first), category }, ...frames] : [{ text, category }];
}

function shortened(text: string): string {
  return singleSpaced(text.slice(0, LONGEST_MESSAGE));
}
