import type { CheckKind, RefactorAnswer } from "../../schemas/answers/sweep.ts";
import { columns } from "./columns.ts";
import { fewLines } from "./impact-text.ts";
import { counted, headline, number, section, where } from "./phrases.ts";
import { unsweptLines } from "./sweep-text.ts";

const CHECKS: Readonly<Record<CheckKind, string>> = {
  clash: "has the new name",
  contract: "requires it",
  unresolved: "unresolved",
  possible: "possible use",
  unspelled: "uses it, spelt otherwise",
  string: "string",
  unbound: "not bound",
  script: "script or migration",
  comment: "comment",
};

export function refactorText({
  anchors,
  change,
  to,
  edits,
  checks,
  tests,
  notes,
  totals,
  unswept,
}: RefactorAnswer): string[] {
  const title = {
    rename: to === null ? "Rename" : `Rename to ${to}`,
    signature: "Change the signature",
    delete: "Delete",
  }[change];
  const size = `${counted(totals.edits, "edit")} in ${counted(totals.files, "file")} of ${counted(totals.repos, "repository", "repositories")}`;
  return [
    ...anchors.map(headline),
    ...section(`${title}: ${size}`, columns(edits.map((it) => [`${it.step}.`, it.kind, where(it), it.text]))),
    ...section(
      `Check by eye (${number(totals.checks)})`,
      columns(checks.map((it) => [CHECKS[it.kind], where(it), it.text])),
    ),
    ...(tests.total > 0 ? fewLines("Tests to run", tests) : ["", "No test that reaches it was found."]),
    ...section("Notes", notes),
    ...unsweptLines(unswept),
  ];
}
