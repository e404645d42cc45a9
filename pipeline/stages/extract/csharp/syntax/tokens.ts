/** Parallel arrays, because an object for each token would be most of what parsing allocates. */
export interface Tokens {
  /** A reserved word or punctuation is its own type. A contextual keyword is an `identifier`, and the last is `end`. */
  readonly types: string[];
  readonly texts: string[];
  readonly starts: number[];
  /** For an opening bracket, the index of the one that closes it; otherwise 0. */
  readonly partners: number[];
}

export function addToken(tokens: Tokens, type: string, text: string, start: number): number {
  tokens.types.push(type);
  tokens.texts.push(text);
  tokens.starts.push(start);
  tokens.partners.push(0);
  return start + text.length;
}

/** The engine keeps one copy of each property key, so these compare with the parser's literals by address. */
export function wordsOf(list: string): string[] {
  return Object.keys(Object.fromEntries(list.split(/\s+/).map((word) => [word, true])));
}

const RESERVED = wordsOf(`abstract as base break case catch checked class const continue default delegate do else enum
  event explicit extern finally fixed for foreach goto if implicit in interface internal is lock namespace new operator
  out override params private protected public readonly ref return sealed sizeof stackalloc static struct switch this
  throw try typeof unchecked unsafe using virtual volatile while`);
const PREDEFINED = wordsOf(`bool byte char decimal double float int long nint nuint object sbyte short string uint ulong
  ushort void`);

export const WORD_TYPES: ReadonlyMap<string, string> = new Map([
  ...RESERVED.map((word) => [word, word] as const),
  ...PREDEFINED.map((word) => [word, "predefined_type"] as const),
  ["true", "boolean_literal"],
  ["false", "boolean_literal"],
  ["null", "null_literal"],
]);

/** Longest first. A shift to the right is several tokens, since `>>` may close two lists of type arguments. */
export const PUNCTUATION = wordsOf(`<<= ??= => == != <= >= && || ?? ++ -- += -= *= /= %= &= |= ^= << -> :: ..
  ( ) [ ] { } . , ; : ? = < > + - * / % & | ^ ! ~`);

export const LITERALS: ReadonlySet<string> = new Set([
  "string_literal",
  "verbatim_string_literal",
  "raw_string_literal",
  "character_literal",
  "integer_literal",
  "real_literal",
  "boolean_literal",
  "null_literal",
]);

/** What starts an operand and cannot continue an expression, but for `(`. */
export const OPERAND_STARTS: ReadonlySet<string> = new Set([
  ...LITERALS,
  ...wordsOf(`identifier predefined_type string_prefix ( ~ base checked default delegate new sizeof stackalloc static
    this throw typeof unchecked ref`),
]);

export const PREFIX_OPERATORS: ReadonlySet<string> = new Set(wordsOf("! - + ~ ++ -- ^ & *"));

/** These start a member, and never a statement. */
export const VISIBILITIES: ReadonlySet<string> = new Set(wordsOf("public private protected internal"));
