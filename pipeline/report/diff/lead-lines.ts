import type { Change, Diff } from "../../../schemas/answers/diff.ts";
import { needsAction } from "../../../schemas/finding.ts";
import { laneOf } from "../../graph/lane.ts";
import { dependents, isDoubtful, joined, spelled } from "./impact-phrases.ts";
import { code } from "./inert-text.ts";

const VERBS = { added: "adds", removed: "removes", changed: "changes", moved: "moves" } as const;
const NAMED = 3;

export function isProduct({ test, generated }: Change): boolean {
  return !test && !generated;
}

/** What a reviewer should know first, as at most `most` sentences about changes and one about the whole. */
export function leadLines(diff: Diff, most: number): string[] {
  const changes = diff.changes.filter((it) => isProduct(it) && it.change !== "moved");
  const weighty = changes.filter((it) => laneOf(it.kind) !== "code" || reach(it) > 0);
  // New code is mostly reached through the changed code, which has been named by then.
  const older = weighty.filter((it) => it.change !== "added" || laneOf(it.kind) !== "code");
  const groups = new Map<string, Change[]>();
  for (const change of older.length > 0 ? older : weighty) {
    const key = groupKey(change);
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  const sentences = [...groups.values()].slice(0, most).map(sentence);
  const alarms = alarmsOf(diff);
  return [
    ...(alarms.length > 0 ? [`**This ${joined(alarms)}.**`, ""] : []),
    ...(sentences.length > 1 ? sentences.map((it) => `- ${it}`) : sentences),
    ...(sentences.length > 0 ? [""] : []),
    whole(diff, changes.length, sentences.length === 1 && changes.length === 1),
  ];
}

function reach({ affects }: Change): number {
  return affects.routes.total + affects.screens.total;
}

/** Changes with the same dependents make one sentence, and so do new routes, or new SQL objects, of a kind. */
function groupKey({ change, kind, affects, aspects, id }: Change): string {
  if (aspects.includes("name")) return id;
  if (change === "added" && laneOf(kind) !== "code") return `added ${kind}`;
  const lists = [affects.routes, affects.screens].map(({ total, runs, nodes }) => {
    const shown = nodes.filter(({ how }) => how === "runs" || affects.routes.runs + affects.screens.runs === 0);
    return `${runs || total} ${shown
      .map((it) => it.id)
      .toSorted()
      .join()}`;
  });
  return `${change} ${lists.join()}`;
}

function sentence(group: readonly Change[]): string {
  const [first] = group;
  if (!first) return "";
  const names = [...new Set(group.map(({ name }) => code(name)))];
  const shown = names.length > NAMED + 1 ? [...names.slice(0, NAMED), `${names.length - NAMED} more`] : names;
  if (first.change === "added" && laneOf(first.kind) !== "code") {
    const noun = first.kind.replace("sql_", "SQL ");
    if (group.length > 1) return `This adds ${spelled(group.length, noun)}: ${joined(shown)}.`;
    return `This adds the ${noun} ${joined(shown)}${clause(first)}.`;
  }
  if (first.before && first.aspects.includes("name"))
    return `This changes ${code(first.before.name)} to ${code(first.name)}${clause(first)}.`;
  return `This ${VERBS[first.change]} ${joined(shown)}${clause(first)}.`;
}

function clause({ affects, change }: Change): string {
  const [runs, uses] = [dependents(affects, "runs"), dependents(affects, "uses")];
  const verb = (stem: string, past: string, count: number): string =>
    change === "removed" ? past : count === 1 ? `${stem}s` : stem;
  if (runs.count > 0) {
    const depend = isDoubtful(affects) ? "may depend" : verb("depend", "depended", runs.count);
    return `, which ${runs.text} ${depend} on`;
  }
  return uses.count > 0 ? `, which ${uses.text} ${verb("use", "used", uses.count)} indirectly` : "";
}

function alarmsOf({ brokenContracts, findings }: Diff): string[] {
  const errors = findings.new.filter((it) => needsAction(it) && it.severity === "error").length;
  return [
    ...(brokenContracts.length > 0 ? [`breaks ${spelled(brokenContracts.length, "contract")}`] : []),
    ...(errors > 0 ? [`brings ${spelled(errors, "new error")}`] : []),
  ];
}

function whole({ changes, affected, complete, totalGaps }: Diff, edited: number, isSaid: boolean): string {
  const within = complete ? "" : " in what could be compared";
  if (changes.length === 0)
    return `No change to analysed code${within}. Comments, formatting, settings and other kinds of file are not compared.`;
  const tests = affected.tests.total > 0 ? `${capital(spelled(affected.tests.total, "test"))} can be affected.` : "";
  const reached = [
    ...(affected.routes.total > 0 ? [spelled(affected.routes.total, "route")] : []),
    ...(affected.screens.total > 0 ? [spelled(affected.screens.total, "screen")] : []),
  ];
  if (edited === 0 && reached.length === 0) {
    const kinds = [
      changes.some((it) => it.change === "moved" && isProduct(it)) ? ["moves code"] : [],
      changes.some((it) => it.test) ? ["changes tests"] : [],
      changes.some((it) => it.generated && !it.test) ? ["changes generated code"] : [],
    ];
    return `This only ${joined(kinds.flat())}${within}. ${tests}`.trim();
  }
  const untested = tests || `No test${within} was found to reach the changed code.`;
  if (reached.length > 0) return isSaid ? untested : `In all it affects ${joined(reached)}${within}. ${untested}`;
  const doubt = totalGaps > 0 ? `, though ${spelled(totalGaps, "gap")} could hide one` : "";
  const unknown = complete ? "" : " Its effect on the rest is unknown.";
  return `No route or screen${within} was found to depend on the ${spelled(edited, "change")}${doubt}.${unknown} ${untested}`;
}

function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
