import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { AUDIT_FOLDER, CALL_ERRORS } from "../../schemas/audit.ts";
import { Tier } from "../../schemas/policy.ts";
import { columns } from "../report/columns.ts";
import { counted, number } from "../report/phrases.ts";
import { printable, printableJson } from "../report/printable.ts";
import { type AuditFilter, auditTrail, type AuditTrail } from "../state/audit-trail.ts";
import { locateState } from "../state/locate-state.ts";
import { print } from "./print.ts";
import { stateOption } from "./state-option.ts";
import { wholeNumber } from "./whole-number.ts";

interface AuditOptions extends AuditFilter {
  readonly out: string;
  readonly state?: string;
  readonly json?: true;
}

const MINUTES: Readonly<Record<string, number>> = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };

export function addAuditCommand(program: Command): void {
  program
    .command("audit")
    .description("List the recorded calls of the MCP server.")
    .option("--since <time>", "from this time on: a date, an ISO time, or an age such as 30m, 12h, 7d or 4w", timeOf)
    .option("--until <time>", "before this time", timeOf)
    .option("--developer <id>", "only this developer's calls")
    .option("--team <team>", "only this team's calls")
    .option("--tool <name>", "only calls of this tool")
    .addOption(new Option("--tier <tier>", "only calls of this tier").choices(Tier.options))
    .addOption(new Option("--outcome <outcome>", "only calls that ended so").choices(["ok", "error", ...CALL_ERRORS]))
    .option("--limit <n>", "how many of the newest to list; 0 for all", wholeNumber, 50)
    .option("--out <dir>", "the folder that the build wrote to", "output")
    .addOption(stateOption())
    .option("--json", "print the records as JSON")
    .addHelpText("after", "\nExample:\n  throughline audit --since 7d --team payments --outcome error")
    .action(async (options: AuditOptions) => {
      const stateFolder = await locateState(options.out, options.state);
      const trail = await auditTrail(stateFolder, options);
      const folder = join(stateFolder, AUDIT_FOLDER);
      if (!existsSync(folder)) {
        process.stderr.write(`There is no audit in ${printable(folder)}. Start \`mcp\` or \`serve\` with --audit.\n`);
      }
      await print(options.json ? [printableJson(trail), "\n"] : trailText(trail).map((line) => `${line}\n`));
    });
}

function trailText({ records, total, damaged }: AuditTrail): string[] {
  const rows = records.map(({ at, developer, team, tool, tier, ok, error, argsDigest }) => [
    at,
    developer,
    team,
    tool,
    tier,
    ok ? "ok" : (error ?? "error"),
    argsDigest,
  ]);
  const cut = total > records.length ? `; these are the newest ${number(records.length)}, and --limit 0 lists all` : "";
  return [
    ...(total > 0 ? columns([["time", "developer", "team", "tool", "tier", "outcome", "arguments"], ...rows]) : []),
    `${counted(total, "call")}${cut}.`,
    ...(damaged > 0 ? [`Skipped ${counted(damaged, "damaged line")}.`] : []),
  ];
}

/** Without a zone it is UTC, as the records are. */
function timeOf(text: string): number {
  const [, count, unit = ""] = /^(\d+)([a-z])$/.exec(text) ?? [];
  const minutes = MINUTES[unit];
  if (minutes) return Date.now() - Number(count) * minutes * 60_000;
  const time = [text, `${text}Z`].find((form) => z.iso.datetime({ offset: true }).safeParse(withSeconds(form)).success);
  if (time || z.iso.date().safeParse(text).success) return Date.parse(time ?? text);
  throw new InvalidArgumentError(
    "Give a date such as 2026-03-01, a time such as 2026-03-01T09:30Z, or an age such as 7d.",
  );
}

function withSeconds(time: string): string {
  return time.replace(/(T\d\d:\d\d)(?!:)/, "$1:00");
}
