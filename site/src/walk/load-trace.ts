import { loadSymbols } from "../../../pipeline/query/load-symbols.ts";
import { runQuery } from "../../../pipeline/query/registry.ts";
import { remember } from "../../../pipeline/snapshot/remember.ts";
import type { Snapshot } from "../../../pipeline/snapshot/snapshot.ts";
import type { TraceAnswer } from "../../../schemas/answers/trace.ts";

const lastAnchor = new WeakMap<Snapshot, { anchor: string; trace: (up: boolean) => Promise<TraceAnswer> }>();

/** The whole walk. Those of the last anchor are kept, since each change of depth or view asks for them again. */
export function loadTrace(snapshot: Snapshot, anchor: string, up: boolean): Promise<TraceAnswer> {
  let last = lastAnchor.get(snapshot);
  if (last?.anchor !== anchor) {
    const trace = remember((way: boolean) => runQuery("trace", { anchor, up: way, limit: 0 }, { snapshot }));
    last = { anchor, trace };
    lastAnchor.set(snapshot, last);
  }
  return last.trace(up);
}

/** Ids of the code that holds a request, query or message whose target is unknown. */
export async function loadBroken(snapshot: Snapshot): Promise<Set<string>> {
  const [symbols, gaps] = await Promise.all([loadSymbols(snapshot), snapshot.columns("gaps", ["kind", "symbol"])]);
  const holders = Array.from(gaps.symbol).filter((_, gap) => /^(request|data|message)$/.test(gaps.kind[gap]!));
  return new Set(holders.map((symbol) => symbols.id[symbol]!));
}
