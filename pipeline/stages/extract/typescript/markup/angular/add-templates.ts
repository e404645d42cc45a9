import * as ng from "@angular/compiler";
import { ts } from "../../compiler.js";
import type { FileKey } from "../../../../../../schemas/estate.ts";
import type { ProgramSource, ScriptProgram } from "../../program/create-program.ts";
import { estatePath, keyOf } from "../../program/virtual-paths.ts";
import type { Resolver } from "../../resolve/create-resolver.ts";
import { hasModifier } from "../../symbols/syntax-shapes.ts";
import { type Code, edited, generateScript, type Origin } from "../generate-script.ts";
import { markupFailure } from "../markup-failure.ts";
import type { Report } from "../rewrite-markup.ts";
import { templateCode } from "../scaffolding.ts";
import type { View } from "./expression-code.ts";
import { hostCode } from "./host-code.ts";
import { type Decorated, readDecorated, textOf } from "./read-decorated.ts";
import { templateScopes } from "./template-scopes.ts";
import { viewCode } from "./view-code.ts";

interface Rewrite {
  readonly resolver: Resolver;
  readonly source: ProgramSource;
  readonly report: Report;
}

/**
 * Puts each template behind its class, as a function. A first program, without them, says what selectors mean.
 * Only the files that have a place to report to are rewritten.
 */
export function addTemplates(
  sources: readonly ProgramSource[],
  { program }: ScriptProgram,
  resolver: Resolver,
  reports: ReadonlyMap<FileKey, Report>,
): ProgramSource[] {
  const decorated = sources.map(({ key }) => {
    const file = program.getSourceFile(estatePath(key));
    return file ? readDecorated(resolver, file) : [];
  });
  const scopeOf = templateScopes(resolver, decorated.flat());

  return sources.map((source, index) => {
    const owners = decorated[index]?.filter(({ kind }) => kind === "Component" || kind === "Directive") ?? [];
    const report = reports.get(source.key);
    if (owners.length === 0 || !report || source.segments) return source;
    const imported: ts.ClassDeclaration[] = [];
    const nameOf = ({ node, name }: Decorated): string => {
      if (keyOf(node.getSourceFile()) === source.key) return name;
      if (!imported.includes(node)) imported.push(node);
      return `$$${imported.indexOf(node)}`;
    };
    const edits = owners.map((owner) => {
      const view: View = { origin: source, scope: scopeOf(owner), locals: new Set(), nameOf };
      const { end } = owner.node;
      try {
        return { start: end, end, code: membersCode({ resolver, source, report }, owner, view) };
      } catch (error) {
        report(markupFailure(source.key, error));
        return { start: end, end, code: [] };
      }
    });
    const code = [edited(source, 0, source.text.length, edits), imported.map(importCode)];
    const imports = imported.map((node, at) => [`$$${at}`, keyOf(node.getSourceFile()) ?? ""] as const);
    return { ...source, ...generateScript(code), imports: [...source.imports, ...imports] };
  });
}

function importCode(node: ts.ClassDeclaration, index: number): string {
  const name = hasModifier(node, ts.SyntaxKind.DefaultKeyword) ? "default" : node.name?.text;
  return `\nimport { ${name} as $$${index} } from "$$${index}";`;
}

function membersCode(rewrite: Rewrite, owner: Decorated, view: View): Code {
  const host = hostCode(rewrite.resolver, owner, view);
  const place = owner.options.get("host") ?? owner.node.modifiers?.[0] ?? owner.node;
  const extent = { origin: view.origin, start: place.getStart(), end: place.end };
  return [markupCode(rewrite, owner, view), host.length > 0 ? templateCode("host", owner.name, extent, host) : []];
}

function markupCode({ resolver, source, report }: Rewrite, owner: Decorated, view: View): Code {
  const written = owner.options.get("templateUrl") ?? owner.options.get("template");
  if (!written) return [];
  const file = written.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(written.getStart() + 1);
  const url = textOf(resolver, owner.options.get("templateUrl"));
  const isInline = url === undefined && ts.isStringLiteralLike(written);
  const origin: Origin | undefined = isInline ? source : source.templates.find((it) => it.url === url);
  if (!origin) {
    const message = `The template of ${owner.name} is neither plain text nor a file of the estate, and was not read.`;
    report({ file: source.key, line: line + 1, code: "template_not_read", message });
    return [];
  }
  const [start, end] = isInline ? [written.getStart() + 1, written.end - 1] : [0, origin.text.length];
  const range = { startPos: start, startLine: line, startCol: character, endPos: end };
  const { nodes, errors } = parse(origin, isInline ? { range, escapedString: true } : {});
  const [error] = errors ?? [];
  if (error) report({ file: origin.key, line: error.span.start.line + 1, code: "syntax_error", message: error.msg });
  return templateCode("template", owner.name, { origin, start, end }, viewCode(nodes, { ...view, origin }));
}

/** Before Angular 17, `@` and `}` were ordinary text. */
function parse({ text, key }: Origin, place: ng.ParseTemplateOptions): ng.ParsedTemplate {
  const options = {
    ...place,
    preserveWhitespaces: true,
    leadingTriviaChars: [],
    alwaysAttemptHtmlToR3AstConversion: true,
  };
  const modern = ng.parseTemplate(text, key, options);
  if (!modern.errors?.length || /@(?:if|for|switch) ?\(/.test(text)) return modern;
  const old = ng.parseTemplate(text, key, { ...options, enableBlockSyntax: false, enableLetSyntax: false });
  return old.errors?.length ? modern : old;
}
