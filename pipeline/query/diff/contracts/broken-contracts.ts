import type { BrokenCaller, BrokenContract } from "../../../../schemas/answers/contracts.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { compareText } from "../../../text/compare-text.ts";
import { brokenRoutes } from "./broken-routes.ts";
import { droppedColumns } from "./dropped-columns.ts";
import { leftInScripts } from "./left-in-scripts.ts";
import { loadSide } from "./load-side.ts";
import { removedObjects } from "./removed-objects.ts";
import { unfitCalls } from "./unfit-calls.ts";

/** What the head breaks that worked in the base, by name. It reads no source text. */
export async function brokenContracts(base: Snapshot, head: Snapshot): Promise<BrokenContract[]> {
  const [before, after] = await Promise.all([loadSide(base), loadSide(head)]);
  const found = await Promise.all(
    [brokenRoutes, removedObjects, leftInScripts, unfitCalls, droppedColumns].map((find) => find(before, after)),
  );
  return found
    .flat()
    .filter(({ callers }) => callers.length > 0)
    .map((contract) => Object.assign(contract, { callers: inOrder(contract.callers) }))
    .toSorted((a, b) => compareText(a.name, b.name) || compareText(a.id, b.id));
}

function inOrder(callers: readonly BrokenCaller[]): BrokenCaller[] {
  return [...new Map(callers.map((caller) => [JSON.stringify(caller), caller])).values()].toSorted(
    (a, b) => compareText(a.repo, b.repo) || compareText(a.path, b.path) || a.line - b.line || compareText(a.id, b.id),
  );
}
