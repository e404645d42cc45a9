import type { Command } from "commander";
import type { TokenRecord } from "../../schemas/tokens.ts";
import { makeFolder } from "../publish/prepare-out.ts";
import { columns } from "../report/columns.ts";
import { printableJson } from "../report/printable.ts";
import { locateState } from "../state/locate-state.ts";
import { type Choice, type Holder, issueToken, listTokens, revokeTokens } from "../state/tokens-admin.ts";
import { tokensFile } from "../state/tokens.ts";
import { print } from "./print.ts";
import { stateOption } from "./state-option.ts";

interface StoreOptions {
  readonly out: string;
  readonly state?: string;
  readonly json?: boolean;
}

export function addTokensCommands(program: Command): void {
  const tokens = program
    .command("tokens")
    .description("Issue, list and revoke the tokens that tell a server who is calling.")
    .addHelpText("after", "\nExample:\n  throughline tokens issue --developer dev-a --team payments");
  const add = (name: string, description: string, example: string): Command =>
    tokens
      .command(name)
      .description(description)
      .option("--out <dir>", "the folder that the build wrote to", "output")
      .addOption(stateOption())
      .option("--json", "print JSON")
      .addHelpText("after", `\nExample:\n  throughline tokens ${name} ${example}`);

  add("issue", "Make a token and show it once. From then on, every caller needs one.", "--developer dev-a")
    .requiredOption("--developer <id>", "whose it is; best the email address of their commits")
    .option("--team <team>", "their team (default: shared)")
    .option("--name <text>", "the display name (default: the developer's id)")
    .action(issue);
  add("list", "List who holds a token, revoked ones included.", "--team payments")
    .option("--developer <id>", "only this developer's")
    .option("--team <team>", "only this team's")
    .action(list);
  add("revoke", "Revoke a token. A running server refuses it from the next call.", "--developer dev-a")
    .argument("[id]", "its id, from `tokens list`")
    .option("--developer <id>", "all of this developer's")
    .option("--team <team>", "all of this team's")
    .action(revoke);
}

async function issue(options: StoreOptions & Holder): Promise<void> {
  const folder = await locateState(options.out, options.state);
  if (options.state === undefined) makeFolder(options.out, "--out");
  const issued = await issueToken(folder, options);
  await print([options.json ? printableJson(issued) : issued.token, "\n"]);
  process.stderr.write(
    `Issued ${issued.id} to ${issued.developer} of team ${issued.team}. The token is not shown again.\n` +
      `Its hash is in ${tokensFile(folder)}.\n`,
  );
}

async function list(options: StoreOptions & Choice): Promise<void> {
  const folder = await locateState(options.out, options.state);
  const tokens = await listTokens(folder, options);
  if (options.json) return print([printableJson({ tokens }), "\n"]);
  const fitting = (options.developer ?? options.team) === undefined ? "" : " that fit";
  return print(tokens.length > 0 ? table(tokens) : [`There are no tokens${fitting} in ${folder}.\n`]);
}

async function revoke(id: string | undefined, options: StoreOptions & Choice): Promise<void> {
  const tokens = await revokeTokens(await locateState(options.out, options.state), { ...options, id });
  await print(options.json ? [printableJson({ tokens }), "\n"] : table(tokens));
}

function table(tokens: readonly TokenRecord[]): string[] {
  const rows = tokens.map((token) => [
    token.id,
    token.developer,
    token.team,
    token.name,
    token.issuedAt.slice(0, 10),
    token.revokedAt?.slice(0, 10) ?? "no",
  ]);
  return columns([["Id", "Developer", "Team", "Name", "Issued", "Revoked"], ...rows]).map((line) => `${line}\n`);
}
