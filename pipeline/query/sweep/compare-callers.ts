import { Mark } from "../../../schemas/answers/sweep.ts";
import { findUses } from "./find-uses.ts";
import type { EstateText, Spot } from "./load-text.ts";
import type { Marked } from "./mark-sightings.ts";

/** One place for each caller. */
export interface Comparison {
  readonly inBoth: readonly Spot[];
  readonly graphOnly: readonly Spot[];
  /** Suspects first. */
  readonly lexicalOnly: readonly Marked[];
  readonly suspects: number;
  readonly recall: number | null;
}

const rank = ({ isSuspect, mark }: Marked): number => (isSuspect ? -1 : Mark.options.indexOf(mark));

/** The declarations that use the subject by the graph, against those whose text holds its name. */
export function compareCallers(estate: EstateText, subject: readonly number[], marked: readonly Marked[]): Comparison {
  const uses = findUses(estate, subject).filter(({ relation }) => relation !== "handled_by" && relation !== "triggers");
  const byGraph = firstInEach(estate, uses);
  const mentions = marked.filter(({ isDeclaration }) => !isDeclaration).toSorted((a, b) => rank(a) - rank(b));
  const byText = firstInEach(estate, mentions);
  const spelt = firstInEach(
    estate,
    mentions.filter(({ mark }) => mark !== "comment"),
  );

  const inBoth = [...byGraph].filter(([holder]) => spelt.has(holder)).map(([, spot]) => spot);
  const graphOnly = [...byGraph].filter(([holder]) => !spelt.has(holder)).map(([, spot]) => spot);
  const lexicalOnly = [...byText].filter(([holder]) => !byGraph.has(holder)).map(([, spot]) => spot);
  const suspects = lexicalOnly.filter(({ isSuspect }) => isSuspect).length;
  return { inBoth, graphOnly, lexicalOnly, suspects, recall: share(inBoth.length, inBoth.length + suspects) };
}

export function share(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

function firstInEach<Item extends Spot>({ holderOf }: EstateText, spots: readonly Item[]): Map<number, Item> {
  const firsts = new Map<number, Item>();
  for (const spot of spots) if (!firsts.has(holderOf(spot))) firsts.set(holderOf(spot), spot);
  return firsts;
}
