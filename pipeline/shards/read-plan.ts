import { readFileSync } from "node:fs";
import { type Origin, Plan, PLAN_FORMAT } from "../../schemas/shards.ts";
import { UserError } from "../../schemas/user-error.ts";
import { printable } from "../report/printable.ts";
import { decodeText } from "../sources/decode-text.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import { messageOf } from "../text/message-of.ts";
import { mismatch } from "./origin.ts";

export function readPlan(file: string): Plan {
  const unreadable = (why: string): UserError =>
    new UserError(`The plan ${file} cannot be read: ${why}`, "Give `--plan` what `throughline plan --json` printed.");
  let json: unknown;
  try {
    // PowerShell's `>` writes UTF-16.
    json = JSON.parse(decodeText(readFileSync(file)) ?? "");
  } catch (error) {
    throw unreadable(error instanceof SyntaxError ? "it is not JSON." : messageOf(error));
  }
  const format = Plan.pick({ format: true }).safeParse(json).data?.format ?? PLAN_FORMAT;
  if (format > PLAN_FORMAT) {
    throw new UserError(
      `The plan ${file} has format ${format}, and this throughline reads format ${PLAN_FORMAT}.`,
      "Upgrade throughline.",
    );
  }
  const parsed = Plan.safeParse(json);
  if (parsed.success) return parsed.data;
  throw unreadable(`it has no valid \`${parsed.error.issues[0]?.path.join(".") || "content"}\`.`);
}

/** Repositories given by URL are fetched at the plan's commits, wherever their branches have gone since. */
export function pinnedTo<Request extends EstateRequest>(plan: Plan | undefined, request: Request): Request {
  const repos = request.repos.map((repo) => {
    const commit = plan?.repos.find(({ name }) => name === repo.name)?.commit;
    return repo.kind === "url" && commit ? { ...repo, commit } : repo;
  });
  return { ...request, repos };
}

export function requireFit(plan: Plan | undefined, here: Origin): void {
  const how = plan && mismatch(plan, here);
  if (how === undefined) return;
  throw new UserError(
    printable(`The plan was made ${how}.`),
    "Give every step the same commits, configuration and throughline, or run `throughline plan` again.",
  );
}
