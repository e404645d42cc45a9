import type { Diff } from "../../../schemas/answers/diff.ts";
import { couldReach, findGaps, type GapTest } from "../find-gaps.ts";
import { page } from "../page.ts";
import type { Side } from "./load-side.ts";

/** A pattern with no letter of its own beside a verb, such as `GET //{}`. */
const BLIND = /^(?:[A-Z]+ )?[^\p{L}]*$/u;

/** A gap matters if it could be a way to what runs a change, or if it hides where the changed code leads. */
export async function findChangeGaps(
  { snapshot, symbols }: Side,
  running: ReadonlySet<number>,
  edited: ReadonlySet<number>,
): Promise<Pick<Diff, "gaps" | "totalGaps" | "blindGaps">> {
  const leadsHere = couldReach(symbols, running);
  const isOwn: GapTest = ({ kind, symbol }) => kind !== "use" && edited.has(symbol);
  // These fit every change, and would bury the gaps that say something about this one.
  const isBlind: GapTest = (gap) => gap.kind !== "use" && !isOwn(gap) && BLIND.test(gap.name);
  const matters: GapTest = (gap) => !symbols.is_test[gap.symbol] && (isOwn(gap) || leadsHere(gap));
  const shown = page(snapshot, { limit: 1 });
  const blind = await findGaps(snapshot, shown, (gap) => isBlind(gap) && matters(gap));
  return { ...(await findGaps(snapshot, shown, (gap) => !isBlind(gap) && matters(gap))), blindGaps: blind.totalGaps };
}
