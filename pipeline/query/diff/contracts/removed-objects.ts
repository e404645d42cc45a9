import type { BrokenContract } from "../../../../schemas/answers/contracts.ts";
import { cell } from "../../../graph/cell.ts";
import type { Side } from "./load-side.ts";
import { newGaps, removals, strandedCalls } from "./stranded-calls.ts";

const CALLED = ["procedure", "sql_function"];

/** Procedures, functions, tables and views that are gone while something still names them. */
export async function removedObjects(base: Side, head: Side): Promise<BrokenContract[]> {
  const gone = removals(base, head, [...CALLED, "table", "view"], base.links("executes", "reads", "writes"));
  if (gone.length === 0) return [];
  const gaps = await newGaps(base, head, "data");
  return gone.map((removal) => {
    const { target } = removal;
    const [id, name] = [cell(base.symbols.id, target), cell(base.symbols.name, target)];
    const isCalled = CALLED.includes(cell(base.symbols.kind, target));
    return {
      kind: isCalled ? "procedure_removed" : "table_dropped",
      id,
      name,
      message: isCalled ? `${name} is removed, but is still called.` : `${name} is dropped, but SQL still names it.`,
      ...base.placeOf(target),
      side: "base",
      became: [],
      callers: strandedCalls(
        removal,
        gaps,
        [base, head],
        (gap, wasCaller) => (wasCaller || !gap.name.includes("{}")) && canMean(gap.name, name),
        (gap) => `still ${isCalled ? "calls" : "names"} ${gap.name}`,
      ),
    };
  });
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
