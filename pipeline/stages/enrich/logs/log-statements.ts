import type { Position } from "../../../../schemas/expression.ts";
import type { LogStatementRow } from "../../../../schemas/log-tables.ts";
import type { Graph } from "../../../../schemas/tables.ts";
import { rowOfId } from "../../../graph/row-of-id.ts";
import { maskSecrets } from "../../../sources/mask-secrets.ts";
import { compareText } from "../../../text/compare-text.ts";
import { fixedParts, toTemplate, VALUE } from "../../../text/logs/template.ts";
import { positionOf } from "../code/body.ts";
import type { CodeIndex } from "../code/code-index.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";
import type { EntryPoints } from "../freeze/entry-points.ts";
import { loggingCall, type LoggingCall } from "./logging-call.ts";
import { messageTexts } from "./message-texts.ts";

type Statement = Omit<LogStatementRow, "statement"> & { readonly template: string };

/** Every statement outside tests whose text says enough to be recognised, by place. */
export function logStatements(code: CodeIndex, entries: EntryPoints, graph: Graph): LogStatementRow[] {
  const found = new Map<string, Statement>();
  const files = new Map(graph.files.map(({ repo, path, file }) => [`${repo}/${path}`, file]));

  function add(holder: CodeSymbol, at: Position, call: LoggingCall): void {
    for (const template of templatesOf(code, holder, call)) {
      const [id = holder.id] = entries.ownersAt(holder, at);
      const symbol = rowOfId(graph.symbols, id);
      const file = files.get(holder.file.source.key);
      if (file === undefined || symbol === undefined) continue;
      found.set(`${file} ${at.line} ${template}`, { symbol, file, line: at.line, kind: call.kind, template });
    }
  }

  for (const holder of code.symbols.all) {
    if (holder.file.isTest) continue;
    for (const attribute of holder.attributes ?? []) {
      if (attribute.type.name !== "LoggerMessage") continue;
      add(holder, attribute, { kind: "log", args: attribute.args, syntax: "braces" });
    }
    if (!(holder.body ?? holder.value)) continue;
    for (const site of code.body(holder).sites) {
      const call = loggingCall(code, site);
      if (call) add(holder, positionOf(site), call);
    }
  }
  return [...found.values()]
    .toSorted((a, b) => a.file - b.file || a.line - b.line || compareText(a.template, b.template))
    .map((row, statement) => Object.assign({ statement }, row));
}

function templatesOf(code: CodeIndex, holder: CodeSymbol, { args, syntax, printsAll }: LoggingCall): string[] {
  const usable = (texts: readonly string[]): string[] =>
    texts
      .filter((text) => text !== VALUE)
      .map((text) => toTemplate(masked(text), syntax))
      .filter((template) => fixedParts(template));
  if (printsAll) {
    const [firsts = [], ...rest] = args.map((arg) =>
      arg.kind === "object" ? [VALUE] : messageTexts(code, holder, arg),
    );
    const others = rest.map((texts) => (texts.length === 1 ? texts[0] : VALUE));
    return usable(firsts.map((first) => [first, ...others.slice(first.match(/%[sdifjoOc]/g)?.length)].join(" ")));
  }
  // A level, an event, an error or fields may come first. Fields hold the message only where no text is given.
  for (const arg of args.toSorted((a, b) => Number(a.kind === "object") - Number(b.kind === "object"))) {
    const texts = messageTexts(code, holder, arg);
    const templates = usable(texts);
    // What follows a template with holes are its values.
    if (templates.length > 0 || (syntax !== "plain" && texts.some((text) => /[{%]/.test(text)))) return templates;
  }
  return [];
}

function masked(text: string): string {
  const safe = maskSecrets(text);
  return safe === text ? text : safe.replace(/\*+/g, VALUE);
}
