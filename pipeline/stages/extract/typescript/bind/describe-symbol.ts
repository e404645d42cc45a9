import { ts } from "../compiler.js";
import type { Declaration } from "../../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../../schemas/expression.ts";
import type { Visibility } from "../../../../../schemas/vocabulary.ts";
import { measureSymbol } from "../symbols/measure-symbol.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { hasModifier } from "../symbols/syntax-shapes.ts";
import { type FileBinder, positionAt, positionOf } from "./file-binder.ts";

const MAX_SIGNATURE = 200;
const MEMBERS = new Set(["method", "constructor", "property", "field", "enum_member", "template"]);

/** All of a declaration that its syntax shows. */
export function describeSymbol(
  { source, table }: FileBinder,
  symbol: ScriptSymbol,
  exported: ReadonlySet<SymbolId>,
): Declaration {
  const { id, kind, name, qualifiedName, parent, functions } = symbol;
  // A single-file component is its whole file.
  const [node, nameNode] = kind === "component" ? [source, source] : [symbol.node, symbol.nameNode];
  const { hash, metrics } = measureSymbol(symbol, table);
  const end = Math.max(node.end, ...functions.map((fn) => fn.end));
  return {
    id,
    kind,
    name,
    qualifiedName,
    ...(parent && { parent: parent.id }),
    ...positionOf(nameNode, source),
    startLine: positionOf(node, source).line,
    endLine: positionAt(Math.max(0, end - 1), source).line,
    hash,
    visibility: visibilityOf(symbol, exported),
    ...(functions[0] &&
      kind !== "property" &&
      kind !== "template" && { signature: signatureOf(name, functions[0], source) }),
    ...(hasModifier(node, ts.SyntaxKind.StaticKeyword) && { isStatic: true }),
    ...((hasModifier(node, ts.SyntaxKind.AbstractKeyword) || (ts.isTypeElement(node) && !ts.isAccessor(node))) && {
      isAbstract: true,
    }),
    ...((functions.length > 0 || kind === "file") && { metrics }),
  };
}

function visibilityOf({ id, kind, name, node, parent }: ScriptSymbol, exported: ReadonlySet<SymbolId>): Visibility {
  if (MEMBERS.has(kind)) {
    if (name.startsWith("#") || hasModifier(node, ts.SyntaxKind.PrivateKeyword)) return "private";
    return hasModifier(node, ts.SyntaxKind.ProtectedKeyword) ? "protected" : "public";
  }
  const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  return !parent || exported.has(id) || hasModifier(statement, ts.SyntaxKind.ExportKeyword) ? "public" : "private";
}

/** Without default values, which may be secrets. */
function signatureOf(name: string, fn: ts.SignatureDeclaration, source: ts.SourceFile): string {
  const typed = (type: ts.Node | undefined): string => (type ? `: ${type.getText(source)}` : "");
  const parameters = fn.parameters.map((it) => {
    const label = ts.isIdentifier(it.name) ? it.name.text : ts.isObjectBindingPattern(it.name) ? "{…}" : "[…]";
    return `${it.dotDotDotToken ? "..." : ""}${label}${(it.questionToken ?? it.initializer) ? "?" : ""}${typed(it.type)}`;
  });
  const text = `${name}(${parameters.join(", ")})${typed(fn.type)}`.replaceAll(/\s+/g, " ");
  return text.length > MAX_SIGNATURE ? `${text.slice(0, MAX_SIGNATURE).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
