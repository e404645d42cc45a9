const bigEndian = (text: string) => Buffer.from(text, "utf16le").swap16();

/** The ways in which editors save one text. */
export const SAVE_AS = {
  "UTF-8 with a mark": (text: string) => Buffer.from(`\uFEFF${text}`),
  "UTF-16 with a mark and CRLF": (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16 without a mark": (text: string) => Buffer.from(text, "utf16le"),
  "big-endian UTF-16 with a mark": (text: string) => bigEndian(`\uFEFF${text}`),
  "big-endian UTF-16 without a mark": bigEndian,
  "Windows-1252": (text: string) => Buffer.from(text.replaceAll("€", "\u0080"), "latin1"),
  CR: (text: string) => Buffer.from(text.replaceAll("\n", "\r")),
};

export function mapFiles<From, To>(files: Readonly<Record<string, From>>, change: (content: From, key: string) => To) {
  return Object.fromEntries(Object.entries(files).map(([key, content]) => [key, change(content, key)]));
}
