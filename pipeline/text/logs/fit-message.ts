export type Span = readonly [start: number, end: number];

const NEAR = 48;
/** What loggers put before a message: a separator, a level, a time or a dotted name. */
const BEFORE =
  /(?:[\]:|>"'=] ?|(?:\)| -|\b(?:trace|debug|info|information|warn|warning|error|fatal|critical|verbose|log|vrb|dbg|inf|wrn|err|ftl)|:\d\d(?:[.,]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d| [AP]M)?|\w\.\w{2,40}) )$/i;
/** And after it: fields, a duration, or an error. */
const AFTER =
  /^(?:["'|]| [{[|<]| \(Parameter | --->| \+\d| [\w.]{1,40}=| [\w.]{0,120}(?:Error|Exception)\b| at \S+ ?\()/;

/**
 * Where a template's fixed parts stand in a line, if it fits. A message starts and ends where a logger's own text could,
 * so that it is not found in the middle of another sentence. Each part is looked for once, from left to right.
 */
export function fitMessage(line: string, parts: readonly string[]): Span[] | undefined {
  const spans: Span[] = [];
  let from = 0;
  for (const [index, part] of parts.entries()) {
    if (part === "") continue;
    const fits = (at: number): boolean => {
      const end = at + part.length;
      const starts = index > 0 || at === 0 || BEFORE.test(line.slice(Math.max(0, at - NEAR), at));
      return starts && (index < parts.length - 1 || end === line.length || AFTER.test(line.slice(end, end + 3 * NEAR)));
    };
    let at = line.indexOf(part, from);
    while (at >= 0 && !(fits(at) && isWhole(line, at, part, index === 1 && parts[0] === "", parts[index + 1] === ""))) {
      at = line.indexOf(part, at + 1);
    }
    if (at < 0) return undefined;
    from = at + part.length;
    spans.push([at, from]);
  }
  return spans;
}

/** Beside an outer value, a part must not be the end or the start of a longer word. */
function isWhole(line: string, at: number, part: string, atStart: boolean, atEnd: boolean): boolean {
  const splitsWord = (place: number): boolean => place > 0 && /^[a-z]{2}$/.test(line.slice(place - 1, place + 1));
  return !(atStart && splitsWord(at)) && !(atEnd && splitsWord(at + part.length));
}
