// Names, paths and text come from the analysed code, and must not be able to steer a terminal.

/** Controls, line separators, and the marks that reorder text. */
const STEERING = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** `\u001b` */
export function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line. */
export function printable(text: string): string {
  return text.replaceAll("\t", "    ").replace(STEERING, escaped);
}

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** JSON escapes only the first 32 controls by itself. The value that it parses to is unchanged. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(STEERING, escaped);
}
