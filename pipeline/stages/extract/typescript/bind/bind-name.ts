import { ts } from "../compiler.js";
import type { Expr, NameExpr, Position, TypeRef } from "../../../../../schemas/expression.ts";
import type { Relation } from "../../../../../schemas/vocabulary.ts";
import { isScaffolding } from "../markup/written-place.ts";
import { declarationOf, type Meaning, meaningOfIdentifier } from "../resolve/meaning-of.ts";
import { resolveMember } from "../resolve/resolve-member.ts";
import { symbolNamed } from "../resolve/symbol-named.ts";
import { declaredType, evidentType } from "../resolve/type-ref.ts";
import { importOf } from "../symbols/import-of.ts";
import { symbolAt } from "../symbols/index-symbols.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { requiredBy, unwrap } from "../symbols/syntax-shapes.ts";
import { type FileBinder, positionOf } from "./file-binder.ts";

export function recordUse(
  binder: FileBinder,
  node: ts.Node,
  name: string,
  meaning: Meaning,
  relation: Relation,
  { line, column }: Position = positionOf(node, binder.source),
): void {
  if (!isScaffolding(node, binder.source))
    binder.log.record({ from: binder.from, name, relation, line, column }, meaning);
}

/** How a nested symbol appears where it is declared. That is no use of it. */
export function nameOfSymbol({ source }: FileBinder, { name, id, nameNode }: ScriptSymbol): NameExpr {
  return { kind: "name", name, target: id, ...positionOf(nameNode, source) };
}

export function localOf(binder: FileBinder, name: string, declaration: ts.Node): Expr {
  const type = declaredType(binder.resolver, declaration);
  const slot = binder.slotOf(declaration);
  return type ? { kind: "local", name, slot, type } : { kind: "local", name, slot };
}

export function bindIdentifier(binder: FileBinder, node: ts.Identifier, relation: Relation): Expr {
  if (node.text === "undefined") return { kind: "literal", value: null };
  if (node.text === "" || node.text === "arguments") return { kind: "other", items: [] };
  const meaning = meaningOfIdentifier(binder.resolver, node, "value");
  if (meaning.kind === "local") return localOf(binder, node.text, meaning.declaration);
  const position = positionOf(node, binder.source);
  const { line, column } = position;
  recordUse(binder, node, node.text, meaning, relation, position);
  if (meaning.kind === "external") {
    const { name = node.text, specifier = "global" } = meaning.import ?? {};
    return { kind: "name", name, library: specifier, line, column };
  }
  const library = meaning.kind === "estate" && meaning.import;
  const name = library ? library.name : (importedName(binder, node) ?? node.text);
  const bound: Draft = { kind: "name", name, line, column };
  if (library) bound.library = library.specifier;
  return withMeaning(binder, bound, meaning);
}

function importedName({ resolver }: FileBinder, node: ts.Identifier): string | undefined {
  const declaration = symbolNamed(resolver, node)?.declarations?.[0];
  return declaration && importOf(declaration)?.name;
}

/** Filled in place, since spreading objects is slow and there is one for every name. */
type Draft = { -readonly [Key in keyof NameExpr]: NameExpr[Key] };

function withMeaning({ resolver }: FileBinder, name: Draft, meaning: Meaning): NameExpr {
  const type = declaredType(resolver, declarationOf(meaning));
  if (meaning.kind === "estate") {
    if (meaning.symbols.length > 1) name.candidates = meaning.symbols.map(({ id }) => id);
    else name.target = meaning.symbols[0].id;
  }
  if (type) name.type = type;
  return name;
}

interface Access {
  /** An expression, or the pattern that takes one apart. */
  readonly receiver: ts.Expression | ts.BindingPattern;
  readonly on: Expr;
  readonly name: ts.Node;
  readonly text: string;
}

export function bindMember(binder: FileBinder, { receiver, on, name, text }: Access, relation: Relation): NameExpr {
  const { resolver, source, table } = binder;
  const value = ts.isExpression(receiver) ? receiver : undefined;
  const member = resolveMember(resolver, receiver, name, text, moduleOf(binder, on, value));
  // `a.b = () => {}` declares b, unless a's type has that member already.
  const own = value && table.byNode.get(name.parent);
  const isDeclaration = own && (member.meaning.kind !== "estate" || member.meaning.symbols.includes(own));
  const meaning: Meaning = isDeclaration ? { kind: "estate", symbols: [own] } : member.meaning;
  // The name is the holding property's, which a rename of what it holds leaves alone. The body still has the target.
  const isHeld = meaning.kind === "estate" && meaning.held;
  const position = positionOf(name, source);
  if (!isDeclaration && !isHeld) recordUse(binder, name, text, meaning, relation, position);

  const written = (value && evidentType(resolver, value)) ?? writtenType(binder, on, receiver);
  const onType = member.onType?.symbol && !written?.library ? member.onType : (written ?? member.onType);
  const { line, column } = position;
  if (meaning.kind === "external" && meaning.import) {
    return { kind: "name", name: meaning.import.name, library: meaning.import.specifier, line, column };
  }
  const bound: Draft = { kind: "name", name: text, on, line, column };
  if (onType) bound.onType = onType;
  return withMeaning(binder, bound, meaning);
}

function writtenType(binder: FileBinder, on: Expr, receiver: ts.Node): TypeRef | undefined {
  if (on.kind === "name" || on.kind === "local") return on.type;
  const owner = on.kind === "this" ? ts.findAncestor(receiver, givesThis) : undefined;
  const symbol = owner && ts.isClassLike(owner) ? binder.table.byNode.get(owner) : undefined;
  return symbol && { name: symbol.name, symbol: symbol.id };
}

function givesThis(node: ts.Node): boolean {
  const isObjectMethod = ts.isFunctionLike(node) && ts.isObjectLiteralExpression(node.parent);
  return ts.isClassLike(node) || ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node) || isObjectMethod;
}

/** The file that a receiver is the namespace of. */
function moduleOf(
  { resolver, source }: FileBinder,
  on: Expr,
  value: ts.Expression | undefined,
): ts.SourceFile | undefined {
  if (!value || on.kind !== "name" || on.name !== "*" || !on.target) return undefined;
  const node = unwrap(value);
  const specifier = requiredBy(node);
  if (specifier) return resolver.imported(specifier.text, source);
  const declaration = ts.isIdentifier(node) ? declarationOf(meaningOfIdentifier(resolver, node, "value")) : undefined;
  return declaration && ts.isSourceFile(declaration) ? declaration : undefined;
}

/** A whole module, as `import("x")`, `require("x")` and `import "x"` name it. */
export function bindModule(binder: FileBinder, specifier: ts.StringLiteralLike): NameExpr {
  const file = binder.resolver.imported(specifier.text, binder.source);
  const symbol = file && symbolAt(file);
  recordUse(
    binder,
    specifier,
    specifier.text,
    symbol ? { kind: "estate", symbols: [symbol] } : { kind: "external" },
    "references",
  );
  const place = symbol ? { target: symbol.id } : { library: specifier.text };
  return { kind: "name", name: "*", ...place, ...positionOf(specifier, binder.source) };
}
