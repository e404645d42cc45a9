import type { Neighbour } from "../../../schemas/answers/describe.ts";

export { counted, LANE_NAMES, number } from "../../../pipeline/report/phrases.ts";

/** Each relation as its target would tell it. */
export const PASSIVE: Readonly<Record<Neighbour["relation"], string>> = {
  calls: "called by",
  constructs: "constructed by",
  references: "referenced by",
  inherits: "inherited by",
  implements: "implemented by",
  overrides: "overridden by",
  dispatches: "dispatched to by",
  renders: "rendered by",
  requests: "requested by",
  handled_by: "handles",
  executes: "executed by",
  reads: "read by",
  writes: "written by",
  triggers: "triggered by",
  foreign_key: "foreign key from",
  governs: "governed by",
  motivates: "motivated by",
};

export function spaced(word: string): string {
  return word.replaceAll("_", " ");
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
