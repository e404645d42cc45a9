import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../schemas/user-error.ts";
import type { Comments } from "./host.ts";
import { ApiError } from "./hosts/connect-api.ts";

/** Comments written by released versions are found by this, so it cannot change. */
const MARKER = "<!-- throughline:diff -->";
const RETRY_DELAYS_MS = [500, 4000];

/** Makes our one comment say `report`. False if the token may not. */
export async function keepComment(comments: Comments, report: string): Promise<boolean> {
  const body = `${MARKER}\n${report}`.trimEnd();
  for (let tries = 0; ; tries++) {
    try {
      // Each try looks again, since a request that seemed to fail may have made the comment.
      const earlier = (await comments.listOwn()).find((comment) => comment.body.startsWith(MARKER));
      if (!earlier) await comments.create(body);
      else if (earlier.body !== body) await comments.update(earlier, body);
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.failure === "refused") return false;
      const delay = error.failure === "passing" ? RETRY_DELAYS_MS[tries] : undefined;
      if (delay === undefined) {
        throw new UserError(
          `Could not write the comment: ${error.message}.`,
          "Check the token, and run the job again.",
        );
      }
      await sleep(delay);
    }
  }
}
