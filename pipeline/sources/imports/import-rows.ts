import {
  FAILED_ITEM,
  type ImportCount,
  type ImportFailure,
  type ImportName,
  type ImportRow,
} from "../../../schemas/imports.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { compareText } from "../../text/compare-text.ts";
import { messageOf } from "../../text/message-of.ts";
import { errorCode } from "../error-code.ts";
import { maskSecrets } from "../mask-secrets.ts";
import { compareImports } from "./find-imports.ts";

/** Every answer from a degraded snapshot repeats them, and a glob can match many files. */
const NAMED_FAILURES = 5;

export function importRows({ repo, kind, name }: ImportName, counts: readonly ImportCount[]): ImportRow[] {
  return counts.map(({ item, outcome, reason, count }) => ({ repo, kind, name, item, outcome, reason, count }));
}

/** The one row of an import whose reader or join threw. It degrades the snapshot. */
export function thrownRow({ repo, kind, name }: ImportName, error: unknown): ImportRow {
  return failedRow({ repo, kind, name, cause: maskSecrets(causeOf(error)) });
}

export function failedRow({ repo, kind, name, cause }: ImportFailure): ImportRow {
  return { repo, kind, name, item: FAILED_ITEM, outcome: "dropped", reason: cause, count: 1 };
}

export function importFailures(rows: readonly ImportRow[]): string[] {
  const failures = rows
    .filter(({ item }) => item === FAILED_ITEM)
    .map(({ repo, kind, name, reason }) => `The ${kind} import ${name} of ${repo} failed. ${reason}`);
  const rest = failures.length - NAMED_FAILURES;
  return rest > 0 ? [...failures.slice(0, NAMED_FAILURES), `${rest} more failed; see \`imports\`.`] : failures;
}

export function sortImportRows(rows: readonly ImportRow[]): ImportRow[] {
  return rows.toSorted(
    (a, b) =>
      compareImports(a, b) ||
      compareText(a.item, b.item) ||
      compareText(a.outcome, b.outcome) ||
      compareText(a.reason ?? "", b.reason ?? ""),
  );
}

function causeOf(error: unknown): string {
  if (error instanceof UserError) return `${error.message} ${error.fix}`;
  // The system's own message holds a local path.
  const code = errorCode(error);
  return code === undefined ? messageOf(error) : `It could not be read: ${code}.`;
}
