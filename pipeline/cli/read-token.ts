import { readFile } from "node:fs/promises";
import { UserError } from "../../schemas/user-error.ts";
import { decodeText } from "../sources/decode-text.ts";

const SHORTEST = 16;

/** From a file, or else a variable; never from an argument, which other users of the machine can see. */
export async function readToken(file: string | undefined, variable: string): Promise<string | undefined> {
  if (file === undefined && !process.env[variable]) return undefined;
  // The message leaves the name out, in case it is the token itself.
  const text = await (file === undefined ? process.env[variable]! : readFile(file).then(decodeText, () => undefined));
  if (text === undefined) {
    throw new UserError(
      "The file named with --token-file cannot be read.",
      "Give the path of a file that holds the token.",
    );
  }
  const token = text.trim();
  if (token.length >= SHORTEST && /^[!-~]+$/.test(token)) return token;
  throw new UserError(
    `The token in ${file ?? variable} must be at least ${SHORTEST} ASCII characters, without spaces.`,
    `This prints a good one: node -p "crypto.randomBytes(32).toString('hex')"`,
  );
}
