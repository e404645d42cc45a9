import { LONGEST_PASTE } from "../../schemas/answers/log-source.ts";
import { UserError } from "../../schemas/user-error.ts";
import { decodeText } from "../sources/decode-text.ts";

/** Takes the text from standard input where the argument is left out, or is `-`. */
export async function withPastedLog(input: Record<string, unknown>): Promise<Record<string, unknown>> {
  if (input.log !== undefined && input.log !== "-") return input;
  if (process.stdin.isTTY) process.stderr.write("Paste the text, then press Ctrl+D (on Windows, Ctrl+Z and Enter).\n");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LONGEST_PASTE) {
      throw new UserError("The text is longer than 200 kB.", "Give one line or trace, or import it with build --logs.");
    }
    chunks.push(chunk);
  }
  const log = decodeText(Buffer.concat(chunks));
  if (log?.trim()) return { ...input, log };
  throw new UserError("No text was given.", "Give a log line or a stack trace, as an argument or on standard input.");
}
