import { UserError } from "../../schemas/user-error.ts";

const MAX_LENGTH = 2000;
/** The matcher backtracks, so each further star multiplies its time by the length of the name. */
const MAX_STARS = 4;

/** A glob of the configuration as the matcher wants it. A backslash separates folders, unless it escapes a bracket. */
export function plainGlob(written: string): string {
  const glob = written.replace(/\\(?![()[\]{}])/g, "/").normalize("NFC");
  const hasTooMany = (text: string, stars: RegExp): boolean => (text.match(stars)?.length ?? 0) > MAX_STARS;
  if (
    glob.length > MAX_LENGTH ||
    hasTooMany(glob.replace(/\{[^{}]*\}/g, ""), /\*\*/g) ||
    glob.split(/[/,|]/).some((name) => hasTooMany(name, /\*+/g))
  ) {
    throw new UserError(
      `The glob ${JSON.stringify(written.slice(0, 80))} is too long or has too many stars.`,
      `Keep it within ${MAX_LENGTH} characters, ${MAX_STARS} of ** and ${MAX_STARS} of * in one name.`,
    );
  }
  return glob.replace(/^\.\//, "");
}
