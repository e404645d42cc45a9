import { randomBytes } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { SHARED } from "../../schemas/caller.ts";
import { type StoredToken, type TokenRecord, TOKENS_FORMAT } from "../../schemas/tokens.ts";
import { UserError } from "../../schemas/user-error.ts";
import { replaceGitignore, replaceJson } from "./replace-json.ts";
import { withRunLock } from "./run-lock.ts";
import { hashToken, readTokens, tokensFile } from "./tokens.ts";

const LONGEST_LABEL = 200;
const RESERVED = [SHARED.developer, "unknown"];

export interface Holder {
  readonly developer: string;
  readonly team?: string;
  readonly name?: string;
}

/** A token is chosen if it fits every part that is given. */
export interface Choice {
  readonly id?: string;
  readonly developer?: string;
  readonly team?: string;
}

export async function issueToken(stateFolder: string, holder: Holder): Promise<TokenRecord & { token: string }> {
  const developer = label("--developer", holder.developer);
  if (RESERVED.includes(developer.toLowerCase())) {
    throw new UserError(
      `"${developer}" stands for callers without a token of their own.`,
      "Give `--developer` another id.",
    );
  }
  const record = {
    id: randomBytes(6).toString("hex"),
    developer,
    team: label("--team", holder.team ?? SHARED.team),
    name: label("--name", holder.name ?? developer),
    issuedAt: new Date().toISOString(),
    revokedAt: null,
  };
  const token = `tl_${randomBytes(32).toString("hex")}`;
  await changeTokens(stateFolder, (stored) => [...stored, { ...record, sha256: hashToken(token) }]);
  return { ...record, token };
}

export async function listTokens(stateFolder: string, choice: Choice): Promise<TokenRecord[]> {
  return chosen((await readTokens(stateFolder)) ?? [], choice);
}

/** The records stay, so that the server stays closed and old calls keep their names. Returns those chosen. */
export async function revokeTokens(stateFolder: string, choice: Choice): Promise<TokenRecord[]> {
  if ((choice.id ?? choice.developer ?? choice.team) === undefined) {
    throw new UserError("No token is named.", "Give an id from `throughline tokens list`, `--developer` or `--team`.");
  }
  // The message leaves the id out, in case it is the token itself.
  if ((await listTokens(stateFolder, choice)).length === 0) {
    throw new UserError(
      `There is no such token in ${tokensFile(stateFolder)}.`,
      "`throughline tokens list` shows each id, developer and team. Give the `--out` or `--state` that the server has.",
    );
  }
  const now = new Date().toISOString();
  const changed = await changeTokens(stateFolder, (stored) =>
    stored.map((token) => (fits(token, choice) ? { ...token, revokedAt: token.revokedAt ?? now } : token)),
  );
  return chosen(changed, choice);
}

function chosen(stored: readonly StoredToken[], choice: Choice): TokenRecord[] {
  return stored
    .filter((token) => fits(token, choice))
    .map(({ id, developer, team, name, issuedAt, revokedAt }) => ({ id, developer, team, name, issuedAt, revokedAt }));
}

function fits(token: StoredToken, choice: Choice): boolean {
  return (["id", "developer", "team"] as const).every((key) => choice[key] === undefined || choice[key] === token[key]);
}

function label(flag: string, given: string): string {
  const text = given.trim();
  if (text !== "" && text.length <= LONGEST_LABEL && !/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u.test(text)) return text;
  throw new UserError(
    `The value of ${flag} is empty, too long, or holds a control character.`,
    `Give one line of at most ${LONGEST_LABEL} characters.`,
  );
}

/** Writers take turns. A reader sees the old store or the new one, also after a crash. */
async function changeTokens(
  stateFolder: string,
  change: (stored: readonly StoredToken[]) => StoredToken[],
): Promise<StoredToken[]> {
  const file = tokensFile(stateFolder);
  const folder = dirname(file);
  await mkdir(stateFolder, { recursive: true });
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const write = async (): Promise<StoredToken[]> => {
    const tokens = change((await readTokens(stateFolder)) ?? []);
    // The rest of the state folder may be kept in git.
    await replaceGitignore(folder, "*\n");
    await replaceJson(file, { format: TOKENS_FORMAT, tokens }, 0o600);
    return tokens;
  };
  return withRunLock(folder, write, () => {});
}
