import { isUtf8 } from "node:buffer";

/** Bytes 0x80 to 0x9F. Some Node releases decode `windows-1252` as Latin-1, which differs in just this range. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
const SAMPLE_BYTES = 4096;

/** The text without byte-order mark and with `\n` line ends, or undefined for binary data. */
export function decodeText(bytes: Buffer): string | undefined {
  const text = decode(bytes);
  if (isBinary(text)) return undefined;
  const unmarked = text.startsWith("\uFEFF") ? text.slice(1) : text;
  return unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
}

function decode(bytes: Buffer): string {
  const order = utf16Order(bytes);
  if (order === "little") return bytes.toString("utf16le");
  if (order === "big") {
    return Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)))
      .swap16()
      .toString("utf16le");
  }
  // The mark is skipped as bytes: as a character it would make V8 store the whole text at two bytes each.
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.toString("utf8", 3);
  if (isUtf8(bytes)) return bytes.toString("utf8");
  return bytes.toString("latin1").replace(/[\u0080-\u009F]/g, (unit) => WINDOWS_1252.charAt(unit.charCodeAt(0) - 0x80));
}

/** Without a mark, UTF-16 shows in that code is mostly ASCII: every other byte is zero. */
function utf16Order(bytes: Buffer): "little" | "big" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return undefined;
  let balance = 0;
  for (let at = 0; at + 1 < sample.length; at += 2) balance += Number(sample[at + 1] === 0) - Number(sample[at] === 0);
  if (Math.abs(balance) < sample.length / 6) return undefined;
  return balance > 0 ? "little" : "big";
}

/** One zero can be a separator in a string literal; several near the start are not text. */
function isBinary(text: string): boolean {
  return text.slice(0, SAMPLE_BYTES).split("\0", 6).length > 5;
}
