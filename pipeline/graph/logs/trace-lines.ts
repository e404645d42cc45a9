import type { Frame, LogLine, Message } from "../../../schemas/log-facts.ts";
import type { LogStatementRow } from "../../../schemas/log-tables.ts";
import { type Fit, indexTemplates } from "../../text/logs/index-templates.ts";
import { cell } from "../cell.ts";
import { type CodeMap, narrowed, type Origin } from "./code-map.ts";
import { locateDotnetFrame } from "./locate-dotnet-frame.ts";
import { locateScriptFrame } from "./locate-script-frame.ts";

export interface Source extends Origin {
  /** Null for a frame. */
  readonly statement: number | null;
}

export interface Traced {
  readonly line: LogLine;
  /** By item, one list of alternatives for each thing found: a message can hold a statement's text and an error's. */
  readonly found: readonly (readonly (readonly Source[])[])[];
}

/** `prefers` is the repository that wrote the log, whose code comes first. */
export type TraceLines = (lines: Iterable<LogLine>, repo?: { prefers: string } | { only: string }) => Iterable<Traced>;

const KEPT_FRAMES = 20_000;

export function lineTracer(code: CodeMap, statements: readonly LogStatementRow[]): TraceLines {
  const fitsOf = indexTemplates(statements.map(({ template }) => template));
  const { symbols, files } = code;
  const frames = new Map<string, readonly Source[]>();

  function locate(frame: Frame): readonly Source[] {
    const key = JSON.stringify(frame);
    const known = frames.get(key);
    if (known) return known;
    const origins = frame.runtime === "v8" ? locateScriptFrame(code, frame) : locateDotnetFrame(code, frame);
    const sources = origins.map((origin) => ({ ...origin, statement: null }));
    if (frames.size < KEPT_FRAMES) frames.set(key, sources);
    return sources;
  }

  /** Loggers are named after their class, which a plain line shows before the message. */
  function isNamedBy({ category = "", text }: Message, { index, spans }: Fit): boolean {
    const words = `${category} ${text.slice(0, spans?.[0]?.[0] ?? 0)}`.split(/\W+/);
    let symbol: number | null = cell(statements, index).symbol;
    while (symbol !== null && symbols.kind[symbol] !== "class") symbol = symbols.parent[symbol] ?? null;
    return symbol !== null && words.includes(cell(symbols.short_name, symbol));
  }

  function emitters(
    message: Message,
    next: Message | Frame | undefined,
    allows: (file: number) => boolean,
  ): Source[][] {
    const fits = fitsOf(message).filter(({ index }) => allows(cell(statements, index).file));
    if (fits.length === 0) return [];
    const logs = fits.filter(({ index }) => statements[index]?.kind === "log");
    const errors = fits.filter((fit) => !logs.includes(fit));
    const top = next && "runtime" in next ? locate(next) : [];
    const isThrown = ({ index }: Fit): boolean => {
      const { kind, symbol } = cell(statements, index);
      return kind === "error" && top.some((frame) => frame.symbol === symbol);
    };
    const compete = logs.some((log) => errors.some((error) => overlap(log, error)));
    return (compete ? [fits] : [logs, errors]).map((group) => {
      const thrown = narrowed(group, isThrown);
      return narrowed(thrown, (fit) => logs.includes(fit) && isNamedBy(message, fit)).map((fit): Source => {
        const { statement, symbol, file, line } = cell(statements, fit.index);
        return { statement, symbol, file, line, confidence: fit.spans && !isThrown(fit) ? "inferred" : "exact" };
      });
    });
  }

  return function* (lines, repo) {
    const allows = (file: number): boolean => !repo || !("only" in repo) || files.repo[file] === repo.only;
    const isPreferred = ({ file }: Source): boolean => !!repo && "prefers" in repo && files.repo[file] === repo.prefers;
    const traced = (line: LogLine, following: LogLine | undefined): Traced => ({
      line,
      found: line.items.map((item, index) => {
        const next = line.items[index + 1] ?? following?.items[0];
        const groups =
          "runtime" in item ? [locate(item).filter(({ file }) => allows(file))] : emitters(item, next, allows);
        return groups.filter((group) => group.length > 0).map((group) => narrowed(group, isPreferred));
      }),
    });
    // An error's first frame, on the next line, tells apart the places that throw its message.
    let held: LogLine | undefined;
    for (const line of lines) {
      if (held) yield traced(held, line);
      held = line;
    }
    if (held) yield traced(held, undefined);
  };
}

export function outcomeOf({ found }: Traced): "matched" | "ambiguous" | "unmatched" {
  const groups = found.flat();
  return groups.some(({ length }) => length === 1) ? "matched" : groups.length > 0 ? "ambiguous" : "unmatched";
}

function overlap(a: Fit, b: Fit): boolean {
  return (
    !a.spans || !b.spans || a.spans.some(([start, end]) => b.spans?.some(([from, to]) => from < end && start < to))
  );
}
