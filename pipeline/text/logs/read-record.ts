import { isRecord } from "../is-record.ts";
import { readEpoch, readTime } from "./read-time.ts";

/** What a line of JSON says, whichever logger wrote it. */
export interface LogRecord {
  readonly message: string | undefined;
  readonly template: string | undefined;
  readonly category: string | undefined;
  /** Errors' messages and stack traces. */
  readonly errors: readonly string[];
  readonly time: string | null;
}

type Fields = Readonly<Record<string, unknown>>;

const MESSAGES = ["@m", "msg", "message", "Message", "RenderedMessage", "MESSAGE", "log"];
const TEMPLATES = ["@mt", "MessageTemplate", "{OriginalFormat}"];
const CATEGORIES = ["SourceContext", "Category", "context", "logger"];
const ERRORS = ["@x", "Exception", "exception", "err", "error", "stack", "cause"];
const TIMES = ["@t", "time", "timestamp", "Timestamp", "@timestamp", "ts", "__REALTIME_TIMESTAMP"];
const DEEPEST_ERROR = 4;

export function readRecord(json: string): LogRecord | undefined {
  const fields = parse(json);
  if (!fields) return undefined;
  const nested = [fields, fields.State, fields.Properties].filter(isRecord);
  const first = (keys: readonly string[]): string | undefined =>
    nested.flatMap((each) => keys.map((key) => textOf(each[key]))).find(Boolean);
  return {
    message: first(MESSAGES),
    template: first(TEMPLATES),
    category: first(CATEGORIES),
    errors: errorsIn(fields, 0),
    time: TIMES.map((key) => timeOf(fields[key])).find(Boolean) ?? null,
  };
}

function parse(json: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The journal gives a message with control characters as its bytes. */
function textOf(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  const isBytes = Array.isArray(value) && value.every((item) => typeof item === "number");
  return isBytes ? new TextDecoder().decode(Uint8Array.from(value)) : undefined;
}

function errorsIn(fields: Fields, depth: number): string[] {
  return ERRORS.flatMap((key) => [fields[key]].flat()).flatMap((value) => {
    if (typeof value === "string") return [value];
    if (!isRecord(value) || depth >= DEEPEST_ERROR) return [];
    // A stack starts with the message.
    const own = value.stack === undefined && typeof value.message === "string" ? [value.message] : [];
    return [...own, ...errorsIn(value, depth + 1)];
  });
}

function timeOf(value: unknown): string | null {
  if (typeof value === "number") return readEpoch(value);
  if (typeof value !== "string") return null;
  return /^\d+$/.test(value) ? readEpoch(Number(value)) : readTime(value);
}
