import { timingSafeEqual } from "node:crypto";
import { join } from "node:path";
import { type Caller, SHARED } from "../../schemas/caller.ts";
import { type StoredToken, TOKENS_FORMAT, TokensFile } from "../../schemas/tokens.ts";
import { sha256 } from "../sources/sha256.ts";
import { readState } from "./read-state.ts";

/** The registered tokens. */
export interface Tokens {
  /** Whether one was ever issued. A store that cannot be read counts. */
  readonly isSetUp: () => Promise<boolean>;
  /** Throws a `UserError` where the store cannot be read. */
  readonly callerOf: (token: string) => Promise<Caller | "revoked" | undefined>;
}

/** Finds and reads the store anew each time, so a change counts from the next call. */
export function openTokens(findState: () => Promise<string>): Tokens {
  // A store that vanishes under a running server must not open it.
  let wasSeen = false;
  const read = async (): Promise<readonly StoredToken[]> => {
    const stored = await findState()
      .then(readTokens)
      .catch((error: unknown) => {
        wasSeen = true;
        throw error;
      });
    wasSeen ||= stored !== undefined;
    return stored ?? [];
  };
  return {
    isSetUp: () =>
      read().then(
        () => wasSeen,
        () => true,
      ),
    async callerOf(token) {
      const hash = hashToken(token);
      const found = (await read()).find((stored) => stored.sha256 === hash);
      if (!found) return undefined;
      return found.revokedAt === null ? { developer: found.developer, team: found.team } : "revoked";
    },
  };
}

/** Whose a token is; `open` where none is set up. A registered one wins over the shared one, revoked or not. */
export async function identify(
  given: string,
  tokens: Tokens | undefined,
  shared: string | undefined,
): Promise<Caller | "revoked" | "unknown" | "open"> {
  const registered = await tokens?.callerOf(given);
  if (registered) return registered;
  if (shared !== undefined) return isSame(given, shared) ? SHARED : "unknown";
  return (await tokens?.isSetUp()) ? "unknown" : "open";
}

export function tokensFile(stateFolder: string): string {
  return join(stateFolder, "tokens", "tokens.json");
}

/** Undefined where none was ever issued. */
export async function readTokens(stateFolder: string): Promise<StoredToken[] | undefined> {
  return (await readState(tokensFile(stateFolder), TokensFile, TOKENS_FORMAT))?.tokens;
}

export function hashToken(token: string): string {
  return sha256(token);
}

/** Hashes have one length, so the time taken tells nothing of the token, not even its length. */
function isSame(given: string, token: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(token)));
}
