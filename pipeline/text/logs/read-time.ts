// oxlint-disable no-restricted-globals -- `Date` only converts here, always with an explicit zone. No clock is read.
const ISO = /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d):(\d\d):(\d\d)(?:[.,](\d{1,9}))?(?: ?(Z|UTC|[+-]\d\d:?\d\d)\b)?/;
/** As Nest writes it. Without AM or PM, the day could come first. */
const AMERICAN = /\b(\d\d?)\/(\d\d?)\/(\d{4}),? (\d\d?):(\d\d):(\d\d)\s([AP])M\b/;
/** A time further in is a logged value. */
const LATEST_START = 32;
const YEAR_2000 = 946_684_800_000;
const YEAR_2200 = 7_258_118_400_000;

/** The time that a line starts with, in ISO 8601. One without a zone stays as written, and has no `Z`. */
export function readTime(text: string): string | null {
  const head = text.slice(0, LATEST_START + 48);
  const iso = ISO.exec(head);
  if (iso && isLeading(head, iso.index)) {
    const [, year, month, day, hour, minute, second, fraction = "", zone] = iso;
    const written = `${year}-${month}-${day}T${hour}:${minute}:${second}.${fraction.padEnd(3, "0").slice(0, 3)}`;
    if (zone === undefined) return zoneless(written);
    return inUtc(Date.parse(written + (/\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(-2)}` : "Z")));
  }
  const american = AMERICAN.exec(head);
  if (!american || !isLeading(head, american.index)) return null;
  const [, month = "", day = "", year, hour, minute, second, half] = american;
  const hours = String((Number(hour) % 12) + (half === "P" ? 12 : 0)).padStart(2, "0");
  return zoneless(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}T${hours}:${minute}:${second}.000`);
}

/** Seconds, milliseconds, microseconds or nanoseconds since 1970: only one of them gives a year that logs have. */
export function readEpoch(count: number): string | null {
  return [count * 1000, count, count / 1000, count / 1e6].map((each) => inUtc(Math.floor(each))).find(Boolean) ?? null;
}

/** Before a line's own time there may be a level, a tag or a process, but no sentence. */
function isLeading(head: string, at: number): boolean {
  const before = head.slice(0, at).replace(/\[[^\]]*\]|\b(?:time|timestamp|ts)=|\blevel=\w+|^[\w.-]+ +\|/g, "");
  return (
    at <= LATEST_START &&
    /^[^\p{L}]*(?:(?:trace|debug|info|warn|warning|error|fatal|[A-Z]{1,5})[^\p{L}]*)?$/u.test(before)
  );
}

function zoneless(written: string): string | null {
  return inUtc(Date.parse(`${written}Z`))?.slice(0, -1) ?? null;
}

function inUtc(milliseconds: number): string | null {
  return milliseconds >= YEAR_2000 && milliseconds < YEAR_2200 ? new Date(milliseconds).toISOString() : null;
}
