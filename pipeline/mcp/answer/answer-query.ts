import { z } from "zod";
import { SearchAnswer } from "../../../schemas/answers/search.ts";
import type { Currency, More } from "../../../schemas/answers/tool-answer.ts";
import type { CallError } from "../../../schemas/audit.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { cursorAt } from "../../query/page.ts";
import { QUERIES, type Answers, type QueryName } from "../../query/registry.ts";
import { toolLines } from "../../report/answer-text.ts";
import { printable } from "../../report/printable.ts";
import { isRecord } from "../../text/is-record.ts";
import { adviseOn } from "./advise-on.ts";
import type { AnswerContext } from "./answer-context.ts";
import { checkCurrency, filesIn } from "./check-currency.ts";
import { fitAnswer, type Fitting } from "./fit-answer.ts";
import { type Closing, fitPart } from "./fit-part.ts";
import { inTime } from "./in-time.ts";
import { readPartCursor } from "./part-cursor.ts";
import { refuseQuery } from "./refuse-query.ts";
import type { Forms } from "./room.ts";
import { shortenPage } from "./shorten-page.ts";
import { CEILING, toolBudget, toolPaging } from "./tool-schemas.ts";
import { currencyLines, moreLines } from "./tool-text.ts";
import { topScore } from "./top-score.ts";

export { inputSchema, outputSchema } from "./tool-schemas.ts";

export interface ToolAnswer extends Forms {
  readonly hits: number | null;
  readonly topScore: number | null;
  readonly error: CallError | null;
}

const Paging = z.looseObject(toolPaging);
const Limited = z.object({ limit: z.int() });

/** A query's answer as an agent reads it: fitted to the budget, with its age and what has changed since. */
export async function answerQuery(name: QueryName, args: unknown, context: AnswerContext): Promise<ToolAnswer> {
  try {
    return await answer(name, args ?? {}, context);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const refusal = await refuseQuery(error, context);
    return { ...refusal, hits: refusal.error === "unknown_anchor" ? 0 : null, topScore: null };
  }
}

async function answer<Name extends QueryName>(name: Name, args: unknown, context: AnswerContext): Promise<ToolAnswer> {
  const { host, run, now, tokens } = context;
  const { snapshot } = host;
  const query = QUERIES[name];
  const input = checked(name, query.input, args);
  const given = checked(name, Paging, args);
  const part = readPartCursor(given.cursor);
  const asked = part ?? {
    cursor: given.cursor ?? cursorAt(snapshot.digest, 0),
    limit: Math.min(Limited.parse(input).limit || Infinity, CEILING.results),
    isWhole: given.limit === 0,
  };
  const result = await inTime(query.run({ ...input, ...asked }, host));

  const start = Number.parseInt(asked.cursor);
  const currency = await checkCurrency(result, snapshot, run, now);
  const isScored = name === "search" && start === 0 && typeof given.text === "string";
  const score = isScored ? topScore(String(given.text), SearchAnswer.parse(result)) : null;
  const additions = {
    ...currency,
    advice: adviseOn(name, result),
    ...(name === "search" && { topScore: score }),
  };
  const { first, ...pages } = shortenPage(name, result, start);
  const fitting: Fitting = {
    ...pages,
    answer: { ...result, ...additions },
    asked,
    first: (count) => ({ ...first(count), ...additions }),
    isFirstPage: start === 0,
    write: (fitted, more) => written(name, fitted, more),
  };

  const budget = toolBudget(given.limit, tokens);
  const forms = part
    ? fitPart(fitting, part, budget.summary, (page) => closingOf(page, snapshot.digest, currency))
    : fitAnswer(fitting, budget);
  return { ...forms, hits: result.total, topScore: score, error: null };
}

/** Only the changed files that this part names. */
function closingOf(page: Record<string, unknown>, digest: string, currency: Currency): Closing {
  const named = filesIn({ ...page, changedFiles: [] });
  const changedFiles = currency.changedFiles.filter((file) => named.has(`${file.repo}/${file.path}`));
  return {
    lines: currencyLines(digest, { ...currency, changedFiles }),
    fields: { changedFiles, uncheckedRepos: currency.uncheckedRepos },
  };
}

function written<Name extends QueryName>(name: Name, fitted: Record<string, unknown>, more: readonly More[]): string {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- Fitting shortens lists and texts, and keeps the shape.
  const page = fitted as Answers[Name] & Currency & { advice: string[] };
  const lines = [
    ...toolLines(name, page),
    ...page.advice.flatMap((line) => ["", line]),
    ...moreLines(page.cursor, page.total, more),
    ...currencyLines(page.snapshot, page),
  ];
  return lines.map(printable).join("\n").replace(/^\n/, "");
}

function checked<Value>(name: QueryName, schema: z.ZodType<Value>, args: unknown): Value {
  const parsed = schema.safeParse(args);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [...path.map(String), message].join(": "));
  const input: unknown = QUERIES[name].input;
  const takes = input instanceof z.ZodObject && isRecord(input.shape) ? Object.keys(input.shape).join(", ") : "";
  throw new UserError(`The arguments of ${name} are not valid. ${faults.join("; ")}.`, `It takes: ${takes}.`);
}
