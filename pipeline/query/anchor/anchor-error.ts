import type { Node } from "../../../schemas/answers/answer.ts";
import { UserError } from "../../../schemas/user-error.ts";

/** An anchor that names nothing, with the nearest names, or several things, with all of them. */
export class AnchorError extends UserError {
  readonly reason: "unknown" | "ambiguous";
  readonly candidates: readonly Node[];

  constructor(reason: "unknown" | "ambiguous", cause: string, fix: string, candidates: readonly Node[]) {
    super(cause, fix);
    this.reason = reason;
    this.candidates = candidates;
  }
}
