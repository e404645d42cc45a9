import type { CallError } from "../../../schemas/audit.ts";
import type { UserError } from "../../../schemas/user-error.ts";
import { AnchorError } from "../../query/anchor/anchor-error.ts";
import { headline, more } from "../../report/phrases.ts";
import { printable } from "../../report/printable.ts";
import { staleText } from "../../report/stale-text.ts";
import { SnapshotError } from "../../snapshot/verify.ts";
import type { AnswerContext } from "./answer-context.ts";
import { checkCurrency } from "./check-currency.ts";
import { largest, shareOf, type Forms } from "./room.ts";
import { currencyLines } from "./tool-text.ts";

const CANDIDATES = 20;
const STALE_REPOS = 5;

/** Why a question has no answer and what to do, with the ids that a wrong anchor may have meant. */
export async function refuseQuery(
  error: UserError,
  { host: { snapshot }, run, now, tokens }: AnswerContext,
): Promise<Forms & { readonly error: CallError }> {
  const isAnchor = error instanceof AnchorError;
  const word: CallError = isAnchor
    ? `${error.reason}_anchor`
    : error instanceof SnapshotError
      ? "bad_snapshot"
      : "bad_input";
  const all = isAnchor ? error.candidates : [];
  // A message can quote an argument or a source line of any length.
  const clipped = (text: string): string => (text.length > tokens / 2 ? `${text.slice(0, tokens / 2)}…` : text);
  const [message, fix] = [clipped(error.message), clipped(inToolWords(error.fix))];
  const currency = await checkCurrency(all.slice(0, CANDIDATES), snapshot, run, now);
  const staleRepos = (snapshot.staleRepos?.() ?? []).slice(0, STALE_REPOS);

  function formsOf(count: number): Forms {
    const candidates = all.slice(0, count);
    const listed = candidates.flatMap((node) => [headline(node), `  anchor: ${node.id}`]);
    const lines = [
      ...message.split("\n"),
      ...[...listed, ...more(all.length, candidates.length)].map((line) => `  ${line}`),
      fix,
      ...(word === "unknown_anchor" ? ["What was written after the build is not in the snapshot."] : []),
      ...staleRepos.map(staleText),
      ...currencyLines(snapshot.digest, currency).map((line) => (count > 0 ? line : line.replace(/(ago\.).*/, "$1"))),
    ];
    const totalCandidates = all.length;
    return {
      text: lines.map(printable).join("\n"),
      structured: {
        error: word,
        message,
        fix,
        candidates,
        totalCandidates,
        snapshot: snapshot.digest,
        staleRepos,
        ...currency,
      },
    };
  }
  const count = largest(0, Math.min(all.length, CANDIDATES), 1, (it) => shareOf(formsOf(it), tokens) <= 1);
  return { ...formsOf(count), error: word };
}

/** A fix is written for the command line. */
function inToolWords(fix: string): string {
  return fix
    .replace("`throughline search`", "the `search` tool")
    .replace(
      / --([a-z][a-z-]*)/g,
      (_, flag: string) => ` \`${flag.replace(/-(.)/g, (__, it: string) => it.toUpperCase())}\``,
    );
}
