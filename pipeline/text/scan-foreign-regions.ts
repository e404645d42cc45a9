// Comments and strings of the languages that only imports give symbols for.
import { memoize } from "../graph/multimap.ts";

export interface Region {
  readonly kind: "comment" | "string";
  readonly start: number;
  readonly end: number;
}

/** A kind of comment or string: the pattern that opens it, and how it goes on from what opened it. */
interface Form {
  readonly kind: Region["kind"];
  readonly opens: string;
  /** The pattern that closes it. */
  readonly closes: (opener: string) => string;
  readonly escape?: string;
  /** What opens code inside it; that ends at the matching bracket. */
  readonly hole?: string;
}

const { raw } = String;
const END_OF_LINE = raw`(?=\n)`;
const BACKSLASH = raw`\\[^]`;

const comment = (opens: string, closes = END_OF_LINE): Form => ({ kind: "comment", opens, closes: () => closes });
const verbatim = (opens: string, closes: Form["closes"]): Form => ({ kind: "string", opens, closes });
const quoted = (opens: string, closes: string, hole?: string): Form => ({
  ...verbatim(opens, () => closes),
  escape: BACKSLASH,
  hole,
});
/** One that its line does not close ends there, so that a stray quote hides no more than a line. */
const oneLine = (quote: string, hole?: string): Form => quoted(quote, `${quote}|${END_OF_LINE}`, hole);
const formatted = (quote: string): Form => ({
  ...quoted(raw`\b(?:[fF][rR]?|[rR][fF])${quote}`, quote.length > 1 ? quote : `${quote}|${END_OF_LINE}`, raw`\{`),
  escape: raw`\\[^{]|\{\{`,
});

const HASH = comment("#");
const BLOCK = comment(raw`/\*`, raw`\*/`);
const SLASHES = [comment("//"), BLOCK];
const QUOTES = [oneLine('"'), oneLine("'")];
/** A lone apostrophe is a lifetime, a prime or a quoted form. */
const CHARACTER = verbatim(raw`'(?:[^'\\\n]|\\.[^'\n]{0,8})'`, () => "");
const HEREDOC = verbatim(
  raw`<<[<~-]?(?:['"][A-Z_]\w*['"]|[A-Z_][A-Z_\d]+\b)`,
  (opener) => raw`\n[ \t]*${opener.replaceAll(/\W/g, "")}\b`,
);
const DOLLAR = raw`\$\{`;
const interpolated = (hole: string): Form[] => [quoted('"""', '"""', hole), oneLine('"', hole)];

const C_LIKE = [...SLASHES, quoted('"""', '"""'), oneLine('"'), CHARACTER];
const C = [verbatim(raw`\bR"\w{0,16}\(`, (opener) => raw`\)${opener.slice(2, -1)}"`), ...C_LIKE];
const JVM = [...SLASHES, ...interpolated(DOLLAR), quoted("'''", "'''"), oneLine("'", DOLLAR)];

const FORMS: Readonly<Record<string, readonly Form[]>> = {
  c: C,
  cpp: C,
  "objective-c": C,
  clojure: [comment(";"), quoted('"', '"')],
  coffeescript: [comment("###", "###"), HASH, ...interpolated(raw`#\{`), oneLine("'")],
  cobol: [comment(raw`\*>|^.{6}\*`), ...QUOTES],
  dart: JVM,
  elixir: [HASH, ...interpolated(raw`#\{`), oneLine("'")],
  erlang: [comment("%"), quoted('"', '"')],
  fsharp: [comment(raw`\(\*(?!\))`, raw`\*\)`), ...C_LIKE],
  go: [verbatim("`", () => "`"), ...C_LIKE],
  groovy: JVM,
  haskell: [comment("--"), comment(raw`\{-`, raw`-\}`), oneLine('"'), CHARACTER],
  java: C_LIKE,
  julia: [comment("#=", "=#"), HASH, ...interpolated(raw`\$\(`), CHARACTER],
  kotlin: JVM,
  lua: [
    comment(raw`--\[=*\[`, raw`\]=*\]`),
    comment("--"),
    verbatim(raw`\[=*\[`, (opener) => raw`\]${opener.slice(1, -1)}\]`),
    ...QUOTES,
  ],
  perl: [comment(raw`^=[a-z]`, "^=cut"), comment(raw`(?<!\$)#`), HEREDOC, ...QUOTES],
  php: [...SLASHES, comment(raw`#(?!\[)`), HEREDOC, quoted('"', '"', raw`\{(?=\$)`), quoted("'", "'")],
  plsql: [comment("--"), BLOCK, verbatim("'", () => "'")],
  powershell: [
    comment("<#", "#>"),
    HASH,
    verbatim(`@["']$`, (opener) => `^${opener.slice(1)}@`),
    { ...quoted('"', '"', raw`\$\(`), escape: "`[^]" },
    verbatim("'", () => "'"),
  ],
  python: [HASH, ...['"""', "'''", '"', "'"].map(formatted), quoted('"""', '"""'), quoted("'''", "'''"), ...QUOTES],
  r: [HASH, quoted('"', '"'), quoted("'", "'")],
  ruby: [comment("^=begin", "^=end"), HASH, HEREDOC, oneLine('"', raw`#\{`), oneLine("'")],
  rust: [
    ...SLASHES,
    verbatim(raw`\bb?r#*"`, (opener) => `"${opener.replaceAll(/[^#]/g, "")}`),
    quoted('"', '"'),
    CHARACTER,
  ],
  scala: [...SLASHES, ...interpolated(DOLLAR), CHARACTER],
  shell: [comment(raw`(?<!\S)#`), HEREDOC, quoted('"', '"', raw`\$\(`), verbatim("'", () => "'")],
  swift: [...SLASHES, ...interpolated(raw`\\\(`)],
  zig: [verbatim(raw`\\\\`, () => END_OF_LINE), ...C_LIKE],
  "visual-basic": [comment("'"), verbatim('"', () => `"|${END_OF_LINE}`)],
};
const UNKNOWN = [comment(raw`(?<!\S)#(?=\s)`), ...C_LIKE];
const DEEPEST = 16;

const syntaxOf = memoize((language: string) => {
  const forms = FORMS[language] ?? UNKNOWN;
  return { forms, starts: new RegExp(`${forms.map(({ opens }) => `(${opens})`).join("|")}|[(){}]`, "gm") };
});

/** In order. The holes of an interpolated string are code. */
export function scanForeignRegions(text: string, language: string): Region[] {
  const { forms, starts } = syntaxOf(language);
  const regions: Region[] = [];
  const compile = memoize((source: string) => new RegExp(source, "gm"));
  const next = (pattern: RegExp, from: number): RegExpExecArray | null => {
    pattern.lastIndex = from;
    return pattern.exec(text);
  };

  /** Reads to the end or, at a `depth` above 0, to just past the bracket that closes the hole. */
  function scanCode(from: number, depth: number): number {
    let open = 0;
    for (let at = from, found = next(starts, at); found; found = next(starts, at)) {
      const match = found;
      const form = forms.find((_, index) => match[index + 1] !== undefined);
      at = form ? scanForm(form, match[0], match.index, depth) : match.index + 1;
      if (form) continue;
      open += "({".includes(match[0]) ? 1 : -1;
      if (open < 0 && depth > 0) return at;
    }
    return text.length;
  }

  function scanForm({ kind, closes, escape, hole }: Form, opener: string, opensAt: number, depth: number): number {
    const doubled = escape?.endsWith(raw`\{\{`) ? "(?!\\{)" : "";
    const opensHole = hole && depth < DEEPEST ? hole + doubled : "(?!)";
    const stops = compile(`(${opensHole})|(${escape ?? "(?!)"})|${closes(opener)}`);
    let [start, at] = [opensAt, opensAt + opener.length];
    for (;;) {
      const found = next(stops, at);
      at = found ? found.index + found[0].length : text.length;
      if (found?.[2] !== undefined) continue;
      if (at > start) regions.push({ kind, start, end: at });
      if (found?.[1] === undefined) return at;
      start = at = scanCode(at, depth + 1);
    }
  }

  scanCode(0, 0);
  return regions;
}
