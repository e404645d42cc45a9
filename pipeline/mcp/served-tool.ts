import type { z } from "zod";
import type { CallError } from "../../schemas/audit.ts";
import type { Caller } from "../../schemas/caller.ts";
import type { Tier } from "../../schemas/policy.ts";
import { UserError } from "../../schemas/user-error.ts";
import type { Call } from "./call.ts";

/** What a call gave. A refusal has an `error`, and only its text is sent. */
export interface Outcome extends Partial<Pick<Call, "error" | "snapshot" | "hits" | "topScore" | "cached">> {
  readonly text: string;
  readonly structured?: Record<string, unknown>;
}

/** The one form in which the server knows a tool, whatever lies behind it. */
export interface ServedTool {
  readonly name: string;
  readonly description: string;
  /** The name that the list shows, where that is another. */
  readonly listedAs?: string;
  readonly tier: Tier;
  /** It sends something to an outside service. */
  readonly isOpenWorld?: boolean;
  readonly input: z.ZodType;
  readonly output: z.ZodType;
  readonly call: (args: Readonly<Record<string, unknown>>, caller: Caller) => Promise<Outcome>;
}

export interface Offer {
  readonly tool: ServedTool;
  readonly isListed: () => boolean | Promise<boolean>;
}

/** A `UserError` as a refusal of that class. Anything else is a fault of ours, and is thrown on. */
export function refusal(error: CallError, cause: unknown): Outcome {
  if (cause instanceof UserError) return { error, text: `${cause.message}\n${cause.fix}` };
  throw cause;
}
