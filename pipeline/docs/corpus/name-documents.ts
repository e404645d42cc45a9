import type { Document } from "../../../schemas/corpus.ts";
import { baseName } from "../../text/base-name.ts";
import { folderOf } from "../../text/folder-of.ts";
import { joinPath } from "./join-path.ts";
import type { Draft } from "./parse-document.ts";

/** Gives each draft an id of its own, and says which replaced which. */
export function nameDocuments(drafts: readonly Draft[]): Document[] {
  const ids = uniqueIds(drafts);
  const byId = new Map([...ids].map(([draft, id]) => [id, draft]));
  const named = (reference: string, from: Draft): Draft | undefined =>
    byId.get(reference.replace(/^[a-z]+:/, "")) ?? recordNamed(reference, from, drafts);
  const successors = new Map<Draft | undefined, string>();
  for (const [draft, id] of ids) {
    // A proposal replaces nothing yet.
    if (["draft", "proposed", "rejected", "abandoned"].includes(draft.status ?? "")) continue;
    for (const older of draft.supersedes.map((it) => named(it, draft))) if (older !== draft) successors.set(older, id);
  }
  return drafts.map((draft): Document => {
    const { declaredId: _declared, supersedes: _supersedes, problem: _problem, sections, ...rest } = draft;
    const id = ids.get(draft) ?? "";
    const claimed = draft.supersededBy;
    const successor = claimed === null ? undefined : named(claimed, draft);
    return {
      ...rest,
      id,
      handles: draft.declaredId === null ? [`${draft.kind}:${id}`, ...draft.handles] : draft.handles,
      supersededBy:
        (successor && ids.get(successor)) ?? successors.get(draft) ?? claimed?.replace(/^[a-z]+:/, "") ?? null,
      // On demand, because the pre-commit hook needs none.
      get sections() {
        return sections();
      },
    };
  });
}

/** Declared ids go first, and the slice's own documents before an adapter's. */
function uniqueIds(drafts: readonly Draft[]): Map<Draft, string> {
  const ids = new Map<Draft, string>();
  const taken = new Set<string>();
  const give = (draft: Draft, id: string | null): void => {
    if (id === null || id === "" || ids.has(draft) || taken.has(id)) return;
    ids.set(draft, id);
    taken.add(id);
  };
  for (const draft of drafts) if (draft.adapter === null) give(draft, draft.declaredId);
  for (const draft of drafts) give(draft, draft.declaredId);
  for (const draft of drafts) {
    const steps = [draft.repo, ...draft.path.replace(/\.\w+$/, "").split("/")];
    for (let count = 1; count <= steps.length; count++) give(draft, slug(steps.slice(-count).join("-")));
    for (let count = 2; !ids.has(draft); count++) give(draft, `${slug(steps.join("-"))}-${count}`);
  }
  return ids;
}

function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** Decision records name each other by a link, or by the number that starts a neighbour's file name. */
function recordNamed(reference: string, from: Draft, drafts: readonly Draft[]): Draft | undefined {
  const folder = folderOf(from.path);
  const link = /\]\(([^)#]+)/.exec(reference)?.[1];
  const number = /^\W*(?:adr[- ]?)?(\d+)/i.exec(reference)?.[1];
  const path = link === undefined ? undefined : joinPath(folder, link);
  return drafts.find((it) => {
    if (it.repo !== from.repo) return false;
    if (path !== undefined) return it.path === path;
    const own = /^(?:adr-?)?(\d+)/i.exec(baseName(it.path))?.[1];
    return folderOf(it.path) === folder && Number(own) === Number(number);
  });
}
