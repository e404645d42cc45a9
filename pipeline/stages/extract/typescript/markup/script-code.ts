import { ts } from "../compiler.js";
import { type Code, copied, type Edit, edited, type Origin } from "./generate-script.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What a name that the code does not declare becomes. `written` is the name itself, in its place. */
export type Rename = (name: string, written: Code) => Code | undefined;

/** Offsets in the result count from the span's start. */
export function parseSpan({ text }: Origin, { start, end }: Span, kind = ts.ScriptKind.TS): ts.SourceFile {
  return ts.createSourceFile("span", text.slice(start, end), ts.ScriptTarget.ESNext, true, kind);
}

/** An expression in markup, whose braces are an object's. */
export function expressionCode(origin: Origin, span: Span, rename: Rename): Code {
  const text = `(${origin.text.slice(span.start, span.end)})`;
  const parsed = ts.createSourceFile("span.ts", text, ts.ScriptTarget.ESNext, true);
  const own = new Set(declaredNames(parsed, true));
  const edits = renames(origin, parsed, span.start - 1, (name, it) => (own.has(name) ? undefined : rename(name, it)));
  return ["(", edited(origin, span.start, span.end, edits), text.includes("//") ? "\n)" : ")"];
}

export function statementsCode(origin: Origin, span: Span, rename: Rename): Code {
  return [edited(origin, span.start, span.end, renames(origin, parseSpan(origin, span), span.start, rename)), "\n;"];
}

function renames(origin: Origin, parsed: ts.SourceFile, shift: number, rename: Rename): Edit[] {
  const edits: Edit[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node)) return;
    if (!ts.isIdentifier(node)) return ts.forEachChild(node, visit);
    const parent: ts.Node & { readonly name?: ts.Node; readonly propertyName?: ts.Node } = node.parent;
    const isShorthand = ts.isShorthandPropertyAssignment(parent);
    if (node.text === "" || (!isShorthand && (parent.name === node || parent.propertyName === node))) return;
    const [start, end] = [node.getStart() + shift, node.end + shift];
    const code = rename(node.text, copied(origin, start, end));
    if (code) edits.push({ start, end, code: isShorthand ? [`${node.text}: `, code] : code });
  };
  visit(parsed);
  return edits;
}

/** The values that a script declares or imports at its top level, or at any depth. */
export function declaredNames(root: ts.Node, isDeep = false): string[] {
  const names: string[] = [];
  const visit = (node: ts.Node): void => {
    const isScope = ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isBlock(node);
    if (ts.isTypeNode(node) || ts.isTypeOnlyImportDeclaration(node)) return;
    const declaration: ts.Node & { readonly name?: ts.Node } = node;
    if (DECLARATIONS.has(node.kind) && declaration.name && ts.isIdentifier(declaration.name))
      names.push(declaration.name.text);
    if (isDeep || !isScope) ts.forEachChild(node, visit);
  };
  visit(root);
  return names;
}

const DECLARATIONS = new Set([
  ts.SyntaxKind.VariableDeclaration,
  ts.SyntaxKind.BindingElement,
  ts.SyntaxKind.Parameter,
  ts.SyntaxKind.FunctionDeclaration,
  ts.SyntaxKind.ClassDeclaration,
  ts.SyntaxKind.EnumDeclaration,
  ts.SyntaxKind.ImportClause,
  ts.SyntaxKind.ImportSpecifier,
  ts.SyntaxKind.NamespaceImport,
]);

export function scriptKindOf(languages: readonly (string | undefined)[]): ts.ScriptKind {
  if (languages.includes("tsx")) return ts.ScriptKind.TSX;
  return languages.includes("ts") || languages.includes("typescript") ? ts.ScriptKind.TS : ts.ScriptKind.JS;
}
