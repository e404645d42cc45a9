import type { CallError } from "../../schemas/audit.ts";
import type { Caller } from "../../schemas/caller.ts";
import type { Tier } from "../../schemas/policy.ts";

/** A call of a tool that has ended, refused ones included. */
export interface Call {
  /** When it began, in milliseconds since 1970. */
  readonly at: number;
  readonly milliseconds: number;
  readonly caller: Caller;
  readonly transport: "stdio" | "http";
  /** As the client named it, so it may be no tool at all. */
  readonly tool: string;
  readonly tier: Tier;
  /** As the client sent them. */
  readonly args: unknown;
  /** Null where the call succeeded. */
  readonly error: CallError | null;
  readonly snapshot: string | null;
  /** How many results there were; 0 for an unknown anchor, and null where the tool counts none. */
  readonly hits: number | null;
  /** How well the best result fits, from 0 to 1, where the tool ranks. */
  readonly topScore: number | null;
  readonly cached: boolean;
  /** The W3C trace context, if the client sent one. */
  readonly traceparent?: string;
}

/** Told of each call before its answer is sent. It never rejects. */
export interface Observer {
  readonly ended: (call: Call) => Promise<void>;
  readonly close: () => Promise<void>;
}
