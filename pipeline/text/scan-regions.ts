// Tells comments and strings from code without parsing. In doubt it says code, so that a use is never explained away.
import { isNativeLanguage, type Language } from "../../schemas/vocabulary.ts";
import { type Region, scanForeignRegions } from "./scan-foreign-regions.ts";

export type { Region };

interface Scan {
  readonly text: string;
  readonly isScript: boolean;
  readonly regions: Region[];
}

/** Holes nested deeper are read as part of their string. */
const DEEPEST = 64;
const SCRIPT_START = /\/[/*]?|["'`{}]/g;
const CSHARP_START = /\/[/*]|(?:@\${1,9}|\${1,9}@?|@)?"|['{}]|#(?:region|endregion|error|warning)\b/g;
const MARKUP_START = /<!--|\{\{|@\*|<script\b[^<>]*>|@(?:code|functions)?\s*\{/gi;
const SQL_START = /--|\/\*|['"[]/g;
const QUOTED = /"(?:[^"\\\n]|\\\r?[^])*"|'(?:[^'\\\n]|\\\r?[^])*'/y;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,1000}\//y;
const BEFORE_REGEX = /(?:^|[(,=:[!&|?;{+*%~^]|=>|\b(?:return|typeof|case|in|of|yield))\s*$/;

/** The comments and strings of a text, in order. The holes of an interpolated string are code. */
export function scanRegions(text: string, language: Language): Region[] {
  if (!isNativeLanguage(language)) return scanForeignRegions(text, language);
  const scan: Scan = { text, isScript: language !== "csharp" && language !== "razor", regions: [] };
  if (language === "sql") scanSql(scan);
  else if (language === "csharp" || language === "typescript" || language === "javascript" || language === "prisma")
    scanCode(scan, 0, 0);
  else scanMarkup(scan);
  return scan.regions;
}

function next(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function after(text: string, closer: string, from: number): number {
  const at = text.indexOf(closer, from);
  return at < 0 ? text.length : at + closer.length;
}

function add({ regions }: Scan, kind: Region["kind"], start: number, end: number): number {
  regions.push({ kind, start, end });
  return end;
}

/** Reads to the end or, at a `depth` above 0, to just past the brace that closes the hole or block. */
function scanCode(scan: Scan, from: number, depth: number): number {
  const { text, isScript } = scan;
  const starts = isScript ? SCRIPT_START : CSHARP_START;
  let braces = 0;
  for (let at = from, found = next(starts, text, at); found; found = next(starts, text, at)) {
    const { 0: opener, index } = found;
    at = index + opener.length;
    if (opener === "{") braces++;
    else if (opener === "}") {
      if (braces-- === 0 && depth > 0) return at;
    } else if (opener === "//" || opener.startsWith("#")) {
      // A URL in the text of JSX is no comment.
      if (!isScript || !/https?:$/.test(text.slice(Math.max(0, index - 6), index)))
        at = add(scan, "comment", index, after(text, "\n", at));
    } else if (opener === "/*") at = add(scan, "comment", index, after(text, "*/", at));
    else if (opener === "`") at = scanString(scan, index, at, { closer: "`", hole: "${", escapes: true }, depth);
    else if (!isScript && opener !== "'") at = scanCSharpString(scan, index, opener, depth);
    else if (opener !== "/" || BEFORE_REGEX.test(text.slice(Math.max(0, index - 40), index))) {
      // A quote that its line does not close is prose, such as an apostrophe in JSX.
      const literal = next(opener === "/" ? REGEX : QUOTED, text, index);
      if (literal) at = add(scan, "string", index, index + literal[0].length);
    }
  }
  return text.length;
}

interface Quoting {
  readonly closer: string;
  /** Empty where there is no interpolation. */
  readonly hole: string;
  readonly escapes: boolean;
  /** What stands for itself when written twice. */
  readonly doubled?: string;
  readonly isOneLine?: boolean;
}

function scanCSharpString(scan: Scan, start: number, opener: string, depth: number): number {
  const isVerbatim = opener.includes("@");
  const hole = "{".repeat(opener.split("$").length - 1);
  const quote = start + opener.length - 1;
  const raw = isVerbatim ? undefined : next(/"{3,}/y, scan.text, quote)?.[0];
  if (raw) return scanString(scan, start, quote + raw.length, { closer: raw, hole, escapes: false }, depth);
  const quoting = { closer: '"', hole, escapes: !isVerbatim, doubled: isVerbatim ? '{"' : "{", isOneLine: !isVerbatim };
  return scanString(scan, start, quote + 1, quoting, depth);
}

function scanString(scan: Scan, opensAt: number, from: number, quoting: Quoting, depth: number): number {
  const { text } = scan;
  const { closer, hole, escapes, doubled = "", isOneLine } = quoting;
  let start = opensAt;
  let at = from;
  while (at < text.length) {
    const character = text.charAt(at);
    if ((escapes && character === "\\") || (doubled.includes(character) && text[at + 1] === character)) at += 2;
    else if (text.startsWith(closer, at)) return add(scan, "string", start, at + closer.length);
    else if (isOneLine && character === "\n") break;
    else if (hole && depth < DEEPEST && text.startsWith(hole, at)) {
      add(scan, "string", start, at);
      start = at = scanCode(scan, at + hole.length, depth + 1);
    } else at++;
  }
  return add(scan, "string", start, Math.min(at, text.length));
}

/** Attribute values and text can hold bindings, so only comments and blocks of code are looked into. */
function scanMarkup(scan: Scan): void {
  const { text, isScript } = scan;
  for (let at = 0, found = next(MARKUP_START, text, at); found; found = next(MARKUP_START, text, at)) {
    const { 0: opener, index } = found;
    at = index + opener.length;
    if (opener === "<!--") at = add(scan, "comment", index, after(text, "-->", at));
    else if (opener === "{{" || opener.startsWith("<")) {
      const end = after(text, opener === "{{" ? "}}" : "</script", at);
      if (isScript) scanCode({ ...scan, text: text.slice(0, end) }, at, 0);
      at = isScript ? end : at;
    } else if (isScript) continue;
    else if (opener === "@*") at = add(scan, "comment", index, after(text, "*@", at));
    // A plain `@{` block may hold markup, whose quotes are not C#'s.
    else if (/\w/.test(opener)) at = scanCode(scan, at, 1);
  }
}

function scanSql(scan: Scan): void {
  const { text } = scan;
  for (let at = 0, found = next(SQL_START, text, at); found; found = next(SQL_START, text, at)) {
    const { 0: opener, index } = found;
    at = index + opener.length;
    if (opener === "--") at = add(scan, "comment", index, after(text, "\n", at));
    else if (opener === "'") at = add(scan, "string", index, after(text, "'", at));
    else if (opener !== "/*") at = after(text, opener === "[" ? "]" : '"', at);
    else {
      for (let open = 1; open > 0 && at < text.length;) {
        const mark = next(/\/\*|\*\//g, text, at);
        open += mark?.[0] === "/*" ? 1 : -1;
        at = mark ? mark.index + 2 : text.length;
      }
      add(scan, "comment", index, at);
    }
  }
}
