import { UserError } from "../../schemas/user-error.ts";
import { errorCode } from "../sources/error-code.ts";
import { messageOf } from "../text/message-of.ts";
import { isInUse } from "./rename-patiently.ts";

const NO_ROOM = new Set(["ENOSPC", "EDQUOT", "EFBIG"]);
/** DuckDB gives the system's words, and no code. */
const NO_ROOM_IN_WORDS = /^IO Error.*(no space left|quota exceeded|too large|not enough space)/is;

/** Names the place, which the system's message for a full disk does not. Any other error stays as it is. */
export function writeFailure(place: string, error: unknown): unknown {
  const cause = `Cannot write to ${place}: ${messageOf(error)}`;
  if (NO_ROOM.has(errorCode(error) ?? "") || NO_ROOM_IN_WORDS.test(messageOf(error))) {
    return new UserError(cause, "Free some space there, and run the command again. What was there is unchanged.");
  }
  return isInUse(error)
    ? new UserError(cause, "Close the program that has it open, or check its permissions, and run the command again.")
    : error;
}
