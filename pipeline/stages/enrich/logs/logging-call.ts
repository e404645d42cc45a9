import type { Expr, NameExpr } from "../../../../schemas/expression.ts";
import type { LogStatementRow } from "../../../../schemas/log-tables.ts";
import type { Syntax } from "../../../text/logs/template.ts";
import type { Site } from "../code/body.ts";
import type { CodeIndex } from "../code/code-index.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";

export interface LoggingCall {
  readonly kind: LogStatementRow["kind"];
  readonly args: readonly Expr[];
  readonly syntax: Syntax;
  /** It prints every argument, as `console.log` does. */
  readonly printsAll?: true;
}

/** ILogger's own, which need no look at the receiver. */
const DOTNET_ALWAYS = new Set(
  ["Trace", "Debug", "Information", "Warning", "Error", "Critical"].map((it) => `Log${it}`),
);
/** Serilog, NLog, log4net, Console, System.Diagnostics and `LoggerMessage.Define`. */
const DOTNET_METHODS = new Set([
  ...["Debug", "Info", "Warn", "Error", "Fatal"].flatMap((level) => [level, `${level}Format`]),
  ...["Information", "Warning", "Error"].flatMap((level) => [level, `Trace${level}`]),
  ..."Log Trace Verbose Write WriteLine WriteLineAsync Define".split(" "),
]);
const SCRIPT_METHODS = new Set(
  "log trace debug verbose silly http info notice warn warning error crit fatal".split(" "),
);
/** As a word of a name, so that neither `dialog` nor `login` is one. */
const LOGGER_NAME = /(?:(?<![a-zA-Z])log|Log|(?<![A-Z])LOG)(?:ger|ging|GER)?(?![a-z])|^(?:[cC]onsol[ea]|Debug|Trace)$/;
const LOGGER_LIBRARY = /^(?:pino|winston|bunyan|loglevel|log4js|consola)\b/;
const ERROR_NAME = /(?:Error|Exception)$/;
const DEEPEST = 5;

/** What a place does if it logs, or makes an error. A team's own logger counts too, by its name. */
export function loggingCall(code: CodeIndex, { expr, holder }: Site): LoggingCall | undefined {
  if (expr.kind === "new") {
    return ERROR_NAME.test(expr.type.name) ? { kind: "error", args: expr.args, syntax: "plain" } : undefined;
  }
  if (expr.kind !== "call" || expr.callee.kind !== "name") return undefined;
  const { callee, args } = expr;
  const { name } = callee;
  if (name === "constructor") {
    return ERROR_NAME.test(holder.owner?.name ?? "") ? { kind: "error", args, syntax: "plain" } : undefined;
  }
  if (holder.file.isDotnet) {
    const logs = DOTNET_ALWAYS.has(name) || (DOTNET_METHODS.has(name) && isCalledOnLogger(code, holder, callee, args));
    return logs ? { kind: "log", args, syntax: "braces" } : undefined;
  }
  if (name === "Error" || name === "TypeError" || name === "createError")
    return { kind: "error", args, syntax: "plain" };
  if (!SCRIPT_METHODS.has(name) || !isLogger(code, holder, callee.on ?? callee, 0)) return undefined;
  const isConsole = callee.on?.kind === "name" && callee.on.name === "console";
  return { kind: "log", args, syntax: args.length > 1 ? "printf" : "plain", ...(isConsole && { printsAll: true }) };
}

function isCalledOnLogger(code: CodeIndex, holder: CodeSymbol, callee: NameExpr, args: readonly Expr[]): boolean {
  // An extension method of the estate has its receiver as first argument.
  const receiver = callee.on ?? (callee.target ? args[0] : undefined);
  return LOGGER_NAME.test(callee.onType?.name ?? "") || isLogger(code, holder, receiver, 0);
}

function isLogger(code: CodeIndex, holder: CodeSymbol, expr: Expr | undefined, depth: number): boolean {
  if (!expr || depth > DEEPEST) return false;
  const type = "type" in expr ? expr.type : undefined;
  if (type && (LOGGER_NAME.test(type.name) || LOGGER_LIBRARY.test(type.library ?? ""))) return true;
  if (expr.kind === "call") return isLogger(code, holder, expr.callee, depth + 1);
  if (expr.kind !== "name" && expr.kind !== "local") return false;
  if (LOGGER_NAME.test(expr.name)) return true;
  if (expr.kind === "local") {
    return isLogger(code, holder, code.body(holder).writes.get(expr.slot)?.[0]?.value, depth + 1);
  }
  const symbol = code.symbols.get(expr.target);
  if (LOGGER_LIBRARY.test(expr.library ?? "") || LOGGER_NAME.test(expr.onType?.name ?? "")) return true;
  return symbol?.value ? isLogger(code, symbol, symbol.value, depth + 1) : isLogger(code, holder, expr.on, depth + 1);
}
