import type { Change } from "../../../schemas/answers/diff.ts";
import { counted, phrase, where } from "../phrases.ts";
import { few } from "./impact-phrases.ts";
import { code } from "./inert-text.ts";

const FEW_VERBS = 3;
const VERBS: Readonly<Record<string, string>> = { handled_by: "is handled by", dispatches: "calls" };

/** What happened to one symbol, and how far that reaches. */
export function changeLine(change: Change): string {
  const { kind, name, before, members } = change;
  const title = `${change.change.charAt(0).toUpperCase()}${change.change.slice(1)} ${phrase(kind)}`;
  if (change.change === "moved" && before) {
    const [from, to] = [`${before.repo}/${before.path}`, `${change.repo}/${change.path}`];
    const subject = kind === "file" ? title : `${title} ${code(name)}`;
    return from === to ? `${subject} to another namespace` : `${subject} from ${code(from)} to ${code(to)}`;
  }
  const held = members > 0 ? ` with ${counted(members, kind === "table" ? "column" : "member")}` : "";
  const subject = kind === "file" ? code(`${change.repo}/${change.path}`) : `${code(name)}${held} in ${place(change)}`;
  const details = [...detailsOf(change), ...reachOf(change)];
  return `${title} ${subject}${details.length > 0 ? `: ${details.join("; ")}` : ""}`;
}

export function place(at: Parameters<typeof where>[0]): string {
  return code(where(at));
}

function named(names: readonly string[]): string {
  return few(names.map(code));
}

function detailsOf({ change: what, aspects, before, signature, columns, gained, lost, repo, path }: Change): string[] {
  const links = (lead: string, list: Change["gained"]): string[] =>
    [...new Set(list.map(({ relation }) => VERBS[relation] ?? phrase(relation)))].slice(0, FEW_VERBS).map((verb) => {
      const names = list.filter(({ relation }) => (VERBS[relation] ?? phrase(relation)) === verb).map((it) => it.name);
      return `${lead} ${verb} ${named(names)}`;
    });
  const ofColumns = (["removed", "changed", "added"] as const).flatMap((how) => {
    const names = columns.filter(({ change }) => change === how).map(({ name }) => name);
    return names.length > 0 ? [`${how} column${names.length > 1 ? "s" : ""} ${named(names)}`] : [];
  });
  const isMoved = before && (before.repo !== repo || before.path !== path);
  return [
    ...(before && aspects.includes("name") ? [`was ${code(before.name)}`] : []),
    ...(isMoved ? [`was in ${code(`${before.repo}/${before.path}`)}`] : []),
    ...(aspects.includes("signature") ? [signatureChange(before?.signature ?? "", signature ?? "")] : []),
    ...(aspects.includes("visibility") ? ["new visibility"] : []),
    ...ofColumns,
    ...(aspects.join() === "links"
      ? [what === "added" ? "unchanged code now runs it" : "its own code is the same"]
      : []),
    ...links("now", gained),
    ...links("no longer", lost),
  ];
}

/** A long signature would hide its one new parameter, so only the parts that differ are given. */
function signatureChange(before: string, after: string): string {
  // A snapshot cuts a long signature short, and a parameter beyond the cut is not lost.
  if (before.endsWith("…") || after.endsWith("…")) return "new signature";
  const [was, now] = [partsOf(before), partsOf(after)];
  const [gone, come] = [was.filter((it) => !now.includes(it)), now.filter((it) => !was.includes(it))];
  if (come.length > 0 && gone.length > 0) return `signature has ${named(come)} instead of ${named(gone)}`;
  if (come.length > 0) return `signature gains ${named(come)}`;
  return gone.length > 0 ? `signature loses ${named(gone)}` : `signature is now ${code(after)}`;
}

/** Each parameter, and what stands before and after the list. */
function partsOf(signature: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of signature.match(/=>|[^]/gu) ?? []) {
    if (/^[)\]}>]$/.test(token)) depth--;
    if ((depth === 0 && /^[()]$/.test(token)) || (depth === 1 && token === "," && signature.includes("(")))
      parts.push("");
    else parts.push(`${parts.pop()}${token}`);
    if (/^[([{<]$/.test(token)) depth++;
  }
  return parts.map((part) => part.replace(/^\s*:/, "").trim()).filter(Boolean);
}

function reachOf({ affects }: Change): string[] {
  const { routes, screens, entryPoints, tests } = affects;
  const list = (counts: readonly (readonly [number, string])[]): string =>
    counts.flatMap(([count, noun]) => (count > 0 ? [counted(count, noun)] : [])).join(", ");
  const direct = list([
    [routes.runs, "route"],
    [screens.runs, "screen"],
    [entryPoints.runs, "entry point"],
    [tests.runs, "test"],
  ]);
  const indirect = list([
    [routes.total - routes.runs, "route"],
    [screens.total - screens.runs, "screen"],
  ]);
  return [...(direct ? [`affects ${direct}`] : []), ...(indirect ? [`indirectly ${indirect}`] : [])];
}
