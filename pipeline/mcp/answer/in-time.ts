import { UserError } from "../../../schemas/user-error.ts";

/** Under the minute after which clients give up by themselves. */
const MAX_SECONDS = 50;

/** Refuses at the work's first pause past the limit. The work goes on, since what it loads serves the next call. */
export async function inTime<Answer>(work: Promise<Answer>): Promise<Answer> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      const fix = "Ask again, since what it has loaded is kept, or use the command line, which has no such limit.";
      reject(new UserError(`The query ran for more than ${MAX_SECONDS} s.`, fix));
    }, MAX_SECONDS * 1000);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
