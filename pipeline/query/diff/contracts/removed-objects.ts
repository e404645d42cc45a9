import type { BrokenCaller, BrokenContract } from "../../../../schemas/answers/contracts.ts";
import { cell } from "../../../graph/cell.ts";
import { carried, linkKey, type Side, siteOf, unchanged } from "./load-side.ts";
import { newGaps, type Removal, removals, strandedCalls } from "./stranded-calls.ts";

const CALLED = ["procedure", "sql_function"];
/** An unknown name that starts so is taken for the server's own, and leaves no gap. */
const SYSTEM_PREFIX = /^(sp|xp|fn)_/i;

/** Procedures, functions, tables and views that are gone while something still names them. */
export async function removedObjects(base: Side, head: Side): Promise<BrokenContract[]> {
  const gone = removals(base, head, [...CALLED, "table", "view"], base.links("executes", "reads", "writes"));
  if (gone.length === 0) return [];
  const gaps = await newGaps(base, head, "data");
  return Promise.all(
    gone.map(async (removal): Promise<BrokenContract> => {
      const { target } = removal;
      const [id, name] = [cell(base.symbols.id, target), cell(base.symbols.name, target)];
      const isCalled = CALLED.includes(cell(base.symbols.kind, target));
      const stranded = strandedCalls(
        removal,
        gaps,
        [base, head],
        (gap, wasCaller) => (wasCaller || !gap.name.includes("{}")) && canMean(gap.name, name),
        (gap) => `still ${isCalled ? "calls" : "names"} ${gap.name}`,
      );
      const isHidden = isCalled && SYSTEM_PREFIX.test(cell(base.symbols.short_name, target));
      const silent = isHidden ? await silentCalls(removal, base, head) : [];
      return {
        kind: isCalled ? "procedure_removed" : "table_dropped",
        id,
        name,
        message: isCalled ? `${name} is removed, but is still called.` : `${name} is dropped, but SQL still names it.`,
        ...base.placeOf(target),
        side: "base",
        became: [],
        callers: [...stranded, ...silent.filter((it) => !stranded.some((other) => other.id === it.id))],
      };
    }),
  );
}

/** The callers that are as they were, and call nothing new in its place. */
async function silentCalls({ target, links }: Removal, base: Side, head: Side): Promise<BrokenCaller[]> {
  const known = new Set(base.links("executes").map((link) => linkKey(base, link)));
  const fresh = head.links("executes").filter((link) => !known.has(linkKey(head, link)));
  const callers = links.map(async (link) => {
    const source = unchanged(link.source, base, head);
    if (source === undefined || fresh.some((it) => it.source === source)) return [];
    const site = carried((await siteOf(link, base)).line, link.source, source, base, head);
    return head.caller(source, site, link.confidence, `still calls ${cell(base.symbols.name, target)}`);
  });
  return (await Promise.all(callers)).flat();
}

/** Either name may lack its schema, and the written one may have holes. */
function canMean(written: string, declared: string): boolean {
  const parts = declared.toLowerCase().split(".").toReversed();
  return written
    .toLowerCase()
    .split(".")
    .toReversed()
    .every((part, index) => {
      const own = parts[index];
      const pattern = part.split("{}").map((piece) => piece.replaceAll(/[$()*+?[\\\]^{|}]/g, "\\$&"));
      return own === undefined || part === "" || new RegExp(`^${pattern.join(".*")}$`).test(own);
    });
}
