import { ts } from "../compiler.js";
import { moduleSymbol } from "../resolve/module-exports.ts";
import type { Outline, ScriptSource } from "../script-job.ts";
import { indexSymbols } from "../symbols/index-symbols.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { isJavaScript } from "../symbols/syntax-shapes.ts";
import { digestOf, sourceVersion } from "./source-version.ts";

const REACHES_OUT = /\bdeclare\s+(?:global|module)\b|\bexport\s+as\s+namespace\b|<reference\s+(?:lib|no-default)/;
const DECORATOR = /@[\w.]+\(/;

/** `file` is absent where the source is too deep to parse. */
export function outlineSource(source: ScriptSource, file: ts.SourceFile | undefined, checker: ts.TypeChecker): Outline {
  const { key, text, imports } = source;
  const table = file && indexSymbols(file);
  const symbols = table?.symbols.filter(({ kind }) => kind !== "template") ?? [];
  return {
    key,
    version: sourceVersion(source),
    surface: digestOf([imports, file?.text === text && !isJavaScript(file) ? visibleText(file) : source.hash]),
    isGlobal: file !== undefined && (!moduleSymbol(checker, file) || REACHES_OUT.test(text) || assignsGlobals(file)),
    usesAngular: text.includes("@angular/core"),
    names: {
      declared: namesOf(symbols.filter((it) => !isNested(it))),
      nested: namesOf(symbols.filter(isNested)),
      aliases: [...(table?.aliases ?? [])],
    },
  };
}

function isNested({ kind, inline }: ScriptSymbol): boolean {
  return inline && kind === "function";
}

function namesOf(symbols: readonly ScriptSymbol[]): string[] {
  return [...new Set(symbols.map(({ name }) => name))];
}

/** In JavaScript, `a.b = 1` declares a global `a` if there is none. The binder notes these, but not in its public type. */
function assignsGlobals(file: ts.SourceFile & { readonly jsGlobalAugmentations?: unknown }): boolean {
  return file.jsGlobalAugmentations !== undefined;
}

/** The stretches between the bodies that no other file's types depend on. */
function visibleText(file: ts.SourceFile): string[] {
  const { text } = file;
  // Whether any body assigns to a `let` decides how far it is narrowed in the others.
  if (file.statements.some((it) => ts.isVariableStatement(it) && it.declarationList.flags & ts.NodeFlags.Let))
    return [text];
  const stretches: string[] = [];
  let start = 0;
  const visit = (node: ts.Node): void => {
    if (!ts.isFunctionLike(node)) return ts.isTypeNode(node) ? undefined : ts.forEachChild(node, visit);
    const body = "body" in node ? node.body : undefined;
    // A decorated class takes part in Angular's scopes wherever it stands.
    if (!body || isTypedByBody(node, body) || DECORATOR.test(text.slice(body.pos, body.end))) return undefined;
    stretches.push(text.slice(start, body.pos));
    start = body.end;
    return undefined;
  };
  visit(file);
  return [...stretches, text.slice(start)];
}

function isTypedByBody(fn: ts.SignatureDeclaration, body: ts.Node): boolean {
  if (fn.type || ts.isSetAccessor(fn)) return false;
  // A bare field has the type that the constructor gives it.
  if (ts.isConstructorDeclaration(fn))
    return fn.parent.members.some((it) => ts.isPropertyDeclaration(it) && !it.type && !it.initializer);
  const isDeclared = ts.isFunctionDeclaration(fn) || (ts.isMethodDeclaration(fn) && ts.isClassLike(fn.parent));
  return !isDeclared || fn.asteriskToken !== undefined || returnsValue(body);
}

function returnsValue(node: ts.Node): boolean {
  if (ts.isReturnStatement(node)) return node.expression !== undefined;
  if (ts.isFunctionLike(node) || ts.isExpressionStatement(node) || ts.isVariableStatement(node)) return false;
  return ts.forEachChild(node, returnsValue) === true;
}
