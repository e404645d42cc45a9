import { z } from "zod";
import { Tier } from "./policy.ts";

export const AUDIT_FOLDER = "audit";
export const AUDIT_FORMAT = 1;

/** Why a call was refused. A record may hold another word, from a later version. */
export const CALL_ERRORS = [
  "no_snapshot",
  "bad_snapshot",
  "bad_input",
  "unknown_anchor",
  "ambiguous_anchor",
  "unknown_id",
  "unknown_tool",
  "denied",
  "unauthorized",
  "internal",
] as const;
export type CallError = (typeof CALL_ERRORS)[number];

/** One line of a file in the state folder's `audit`. */
export const AuditRecord = z.object({
  format: z.literal(AUDIT_FORMAT),
  at: z.iso.datetime(),
  developer: z.string(),
  team: z.string(),
  tool: z.string(),
  tier: Tier,
  ok: z.boolean(),
  error: z.string().nullable(),
  argsDigest: z.string().regex(/^[0-9a-f]{16}$/),
  transport: z.string(),
  snapshot: z.string().nullable(),
  milliseconds: z.number(),
});
export type AuditRecord = z.infer<typeof AuditRecord>;
