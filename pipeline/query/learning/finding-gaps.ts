import type { NeedEvidence } from "../../../schemas/answers/learning.ts";
import { type FindingRule, isRemark, Severity } from "../../../schemas/finding.ts";
import { UNASSIGNED, UNKNOWN_AUTHOR } from "../../../schemas/people.ts";
import type { FindingRow } from "../../../schemas/tables.ts";
import { Confidence } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { groupBy } from "../../graph/multimap.ts";
import { absentFor, type Gap, type GapDetail, gapKey, type Measured } from "./gap.ts";
import { mainTeam } from "./main-team.ts";
import type { Scope } from "./open-scope.ts";

const LEAST_RECURRING = 2;
const DISMISS = "If it is used from outside the estate, record that with `throughline dismiss`.";

const UNREACHED: ReadonlySet<FindingRule> = new Set(["orphan", "unused_procedure", "unused_table"]);
const UNFINISHED =
  "Most of this has tests and no caller, as an unfinished feature does. Connect it, or delete it with its tests.";

const LESSONS: Readonly<Partial<Record<FindingRule, readonly [title: string, nextStep: string]>>> = {
  missing_procedure: [
    "Calls to procedures that do not exist",
    "Add the procedure or remove the call, and change code and scripts in one pull request.",
  ],
  request_without_route: [
    "Requests that no route serves",
    "Correct the path or verb, or remove the request. Run `throughline trace --up` on a route before changing it.",
  ],
  operation_without_route: [
    "Documented routes that nothing serves",
    "Add the route, or remove the operation from the OpenAPI document.",
  ],
  undocumented_route: [
    "Routes missing from their OpenAPI document",
    "Change the document in the pull request that changes a route.",
  ],
  forbidden_dependency: [
    "Forbidden dependencies",
    "Move what both sides need to a place that both may use, or have the rule changed.",
  ],
  dependency_cycle: [
    "Dependency cycles",
    "Break the cycle at its least used edge: move the shared part out, or depend on an interface.",
  ],
  layer_skip: ["Skipped layers", "Move the call into the layer between, as its peers do."],
  route_without_client: ["Routes with no client", `Remove the route with its last client. ${DISMISS}`],
  unused_procedure: [
    "Unused procedures",
    `Drop the procedure in a migration, once its last caller is gone. ${DISMISS}`,
  ],
  unused_table: ["Unused tables", `Archive and drop the table. ${DISMISS}`],
  orphan: ["Unreachable code", `Delete it, and delete code with its last caller from now on. ${DISMISS}`],
};

/** A rule that recurs for an owner: `count + 2 * errors`. Information asks for no action, so it teaches nothing. */
export async function findingGaps(scope: Scope): Promise<Measured> {
  const { snapshot, symbols } = scope;
  if (snapshot.manifest.stages.some(({ name, status }) => name === "reachability" && status === "failed")) {
    return absentFor("finding", "The stage that makes findings failed.");
  }
  // What an inherited member does for one subclass is that subclass's doing, though it stands in the base's file.
  const fileOf = ({ symbol, file }: FindingRow): number =>
    symbols.origin[symbol] === null ? file : cell(symbols.file, symbols.parent[symbol] ?? symbol);
  const repoOf = (row: FindingRow): string => cell(symbols.files.repo, fileOf(row));
  function identify(row: FindingRow): Pick<Gap, "signal" | "subject" | "repo" | "layer" | "owner"> {
    const owner = scope.ofFile(fileOf(row))[scope.by];
    // What is nobody's is its repository's.
    const repo = owner === UNASSIGNED || owner === UNKNOWN_AUTHOR ? repoOf(row) : null;
    return { signal: "finding", subject: row.rule, repo, layer: null, owner };
  }
  const counting = (await snapshot.rows("findings")).filter(
    (row) =>
      row.status !== "dismissed" &&
      row.severity !== "info" &&
      !isRemark(row.rule) &&
      scope.includes(scope.ofFile(fileOf(row)), repoOf(row)),
  );
  const gaps = [...groupBy(counting, (row) => gapKey(identify(row)))]
    .filter(([, rows]) => rows.length >= LEAST_RECURRING)
    .map(([key, rows]): Gap => ({
      key,
      ...identify(cell(rows, 0)),
      team: mainTeam(rows.map((row) => scope.ofFile(fileOf(row)).team)),
      score: rows.length + 2 * rows.filter(({ severity }) => severity === "error").length,
      count: rows.length,
      mean: null,
      detail: async () => describe(scope, rows),
    }));
  return { gaps, absent: [] };
}

async function describe({ snapshot, symbols }: Scope, rows: readonly FindingRow[]): Promise<GapDetail> {
  const live = await snapshot.columns("liveness", ["symbol", "reached_from"]);
  const tested = new Set(Array.from(live.symbol).filter((_, at) => live.reached_from[at] === "test"));
  const onlyTested = rows.filter(({ symbol }) => tested.has(symbol)).length;
  const inFile = groupBy(rows, ({ file }) => file);
  const sorted = rows.toSorted(
    (a, b) =>
      Severity.options.indexOf(a.severity) - Severity.options.indexOf(b.severity) ||
      Confidence.options.indexOf(a.confidence) - Confidence.options.indexOf(b.confidence) ||
      inFile.get(b.file)!.length - inFile.get(a.file)!.length ||
      a.file - b.file ||
      a.line - b.line,
  );
  const { rule, symbol: first } = cell(sorted, 0);
  const [title = rule, nextStep = ""] = LESSONS[rule] ?? [];
  const parts = [
    [rows.filter(({ severity }) => severity === "error").length, "of error severity"],
    [onlyTested, "reached only by tests"],
    [rows.filter(({ confidence }) => confidence === "possible").length, "only possible"],
    [rows.filter(({ status }) => status === "accepted").length, "accepted in the baseline"],
  ] as const;
  const isUnfinished = UNREACHED.has(rule) && onlyTested > rows.length / 2;
  const among = parts.filter(([count]) => count > 0).map(([count, kind]) => `, ${count} ${kind}`);
  return {
    title,
    summary: `${rows.length} ${rule} findings in ${inFile.size} ${inFile.size === 1 ? "file" : "files"}${among.join("")}.`,
    evidence: sorted.map(({ symbol, file, line, message }): NeedEvidence => ({
      id: cell(symbols.id, symbol),
      name: cell(symbols.name, symbol),
      ...symbols.place(file, line),
      lines: [line],
      note: message,
    })),
    nextStep: `Start with ${cell(symbols.name, first)}. ${isUnfinished ? UNFINISHED : nextStep}`,
    example: null,
  };
}
