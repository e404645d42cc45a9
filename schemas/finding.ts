import { z } from "zod";

export const FindingRule = z.enum([
  "missing_procedure",
  "request_without_route",
  "operation_without_route",
  "undocumented_route",
  "forbidden_dependency",
  "dependency_cycle",
  "layer_skip",
  "route_without_client",
  "unused_procedure",
  "unused_table",
  "orphan",
  "hot_path",
  "dead_end",
]);
export type FindingRule = z.infer<typeof FindingRule>;

/** Gravest first. */
export const Severity = z.enum(["error", "warning", "info"]);
export type Severity = z.infer<typeof Severity>;

export const FindingStatus = z.enum(["open", "accepted", "dismissed"]);
export type FindingStatus = z.infer<typeof FindingStatus>;

/** What a team would act on: the findings that are listed by default, and that a gate counts. */
export function needsAction({ severity, status }: { severity: Severity; status: FindingStatus }): boolean {
  return status === "open" && severity !== "info";
}

/** Rules that describe the code and find no fault in it, so that a baseline has nothing of theirs to accept. */
export function isRemark(rule: FindingRule): boolean {
  return rule === "hot_path" || rule === "dead_end";
}
