import { ts } from "../compiler.js";
import { keyOf } from "../program/virtual-paths.ts";
import { type Import, importOf } from "../symbols/import-of.ts";
import { indexSymbols, symbolAt } from "../symbols/index-symbols.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { commonJsExport, isAssignment, lastName } from "../symbols/syntax-shapes.ts";
import type { Resolver } from "./create-resolver.ts";
import { exportOf } from "./module-exports.ts";
import type { Meaning, Side } from "./meaning.ts";
import { symbolNamed } from "./symbol-named.ts";

export type { Meaning, Side };

const MAX_ALIASES = 32;
const ASSET = /\.(?:json|s?css|less|svg|png|jpe?g|gif|webp|avif|ico|html?|mdx?|txt|ya?ml|wasm|woff2?)(?:\?.*)?$/;

export function meaningOfIdentifier(resolver: Resolver, node: ts.Identifier, side: Side): Meaning {
  const { checker } = resolver;
  const { parent } = node;
  // The checker takes the `module` of `module.exports = x` for x.
  if (commonJsExport(parent.parent) && ts.isPropertyAccessExpression(parent) && /^(?:module|exports)$/.test(node.text))
    return { kind: "external", isUndeclared: true };
  const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === node;
  const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : symbolNamed(resolver, node);
  const first = symbol?.declarations?.[0];
  // The checker makes up symbols for CommonJS, and for globals that JavaScript assigns to.
  const isMadeUp = !first || ts.isSourceFile(first) || symbol.declarations?.every(ts.isIdentifier);
  if (isMadeUp || (node.text === "exports" && ts.isExpression(first))) return { kind: "external", isUndeclared: true };
  if (ts.isParameter(first)) return { kind: "local", declaration: first };

  const source = node.getSourceFile();
  const own = first.getSourceFile() === source ? undefined : ownGlobal(source, node.text, side);
  if (own) return { kind: "estate", symbols: [own] };
  const meaning = meaningOfSymbol(resolver, symbol, side);
  if (meaning.kind === "estate" && meaning.symbols.length > 1) return { ...meaning, symbols: [meaning.symbols[0]] };
  if (meaning.kind !== "data" || symbol.flags & ts.SymbolFlags.Alias) return meaning;
  return first.getSourceFile() === source ? { kind: "local", declaration: first } : { kind: "external" };
}

/** Plain scripts share one scope in the checker, where the first of two namesakes would win. */
function ownGlobal(source: ts.SourceFile, name: string, side: Side): ScriptSymbol | undefined {
  const table = ts.isExternalModule(source) ? undefined : indexSymbols(source);
  return table?.symbols.find((it) => it.name === name && it.parent === table.file && !it.inline && fits(it, side));
}

/** Follows imports, re-exports and holding properties to a declaration, or out of the estate. */
export function meaningOfSymbol(resolver: Resolver, symbol: ts.Symbol, side: Side, depth = 0): Meaning {
  if (depth > 0) return followSymbol(resolver, symbol, side, depth);
  let meaning = resolver.meanings[side].get(symbol);
  if (!meaning) resolver.meanings[side].set(symbol, (meaning = followSymbol(resolver, symbol, side, 0)));
  return meaning;
}

function followSymbol(resolver: Resolver, symbol: ts.Symbol, side: Side, depth: number): Meaning {
  const declarations = symbol.declarations ?? [];
  const found = declarations.flatMap((declaration) => symbolAt(declaration) ?? []);
  const fitting = found.filter((it) => fits(it, side));
  const isAlias = (symbol.flags & ts.SymbolFlags.Alias) !== 0;
  const meaning = inEstate(fitting.length > 0 || isAlias ? fitting : found);
  if (meaning) return meaning;
  if (depth > MAX_ALIASES) return { kind: "unresolved", reason: "circular_import" };

  const declaration = declarations.find((it) => keyOf(it.getSourceFile()) !== undefined);
  if (!declaration) return { kind: "external" };
  const imported = importOf(declaration);
  if (imported) return meaningOfImport(resolver, symbol, imported, declaration.getSourceFile(), side, depth);
  const next = isAlias ? resolver.checker.getImmediateAliasedSymbol(symbol) : undefined;
  if (next) return meaningOfSymbol(resolver, next, side, depth + 1);

  const held = heldBy(resolver.checker, declaration);
  const inner = held && meaningOfSymbol(resolver, held, side, depth + 1);
  const isHeld = inner?.kind === "estate" && !held?.declarations?.some(ts.isParameter);
  if (!isHeld) return { kind: "data", declaration };
  return commonJsExport(declaration.parent.parent) === "default" ? inner : { ...inner, held: true };
}

function meaningOfImport(
  resolver: Resolver,
  symbol: ts.Symbol,
  imported: Import,
  from: ts.SourceFile,
  side: Side,
  depth: number,
): Meaning {
  const { checker } = resolver;
  const file = resolver.imported(imported.specifier, from);

  const isAlias = (symbol.flags & ts.SymbolFlags.Alias) !== 0;
  const next =
    (isAlias ? checker.getImmediateAliasedSymbol(symbol) : undefined) ??
    (file && exportOf(checker, file, imported.name));
  const meaning = next?.declarations?.length ? meaningOfSymbol(resolver, next, side, depth + 1) : undefined;
  if (!file) {
    if (meaning?.kind === "estate") return { ...meaning, import: imported };
    return isMissingScript(imported.specifier)
      ? { kind: "unresolved", reason: "missing_module" }
      : { kind: "external", import: imported };
  }
  const whole = imported.name === "*" && meaning?.kind !== "estate" ? symbolAt(file) : undefined;
  if (whole) return { kind: "estate", symbols: [whole] };
  if (meaning && (meaning.kind !== "external" || meaning.import)) return meaning;
  const library = starredLibrary(resolver, file);
  if (library) return { kind: "external", import: { specifier: library, name: imported.name } };
  return meaning ?? { kind: "unresolved", reason: "missing_export" };
}

function isMissingScript(specifier: string): boolean {
  return (
    specifier.startsWith(".") &&
    !ASSET.test(specifier) &&
    !/node_modules|\.min\b|\/(?:package|tsconfig)$/.test(specifier)
  );
}

/** The library that a barrel passes on whole, if there is just one. */
function starredLibrary({ imported }: Resolver, barrel: ts.SourceFile): string | undefined {
  const libraries = barrel.statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause, moduleSpecifier: from }) =>
      !exportClause && from && ts.isStringLiteral(from) ? from.text : [],
    )
    .filter((specifier) => !imported(specifier, barrel) && !isMissingScript(specifier));
  return libraries.length === 1 ? libraries[0] : undefined;
}

function heldBy(checker: ts.TypeChecker, node: ts.Node): ts.Symbol | undefined {
  if (ts.isShorthandPropertyAssignment(node)) return checker.getShorthandAssignmentValueSymbol(node);
  const assignment = ts.isPropertyAccessExpression(node) ? node.parent : node;
  const value = ts.isPropertyAssignment(node)
    ? node.initializer
    : isAssignment(assignment)
      ? assignment.right
      : undefined;
  return value && lastName(value) ? checker.getSymbolAtLocation(value) : undefined;
}

function fits({ kind }: ScriptSymbol, side: Side): boolean {
  if (kind === "namespace") return false;
  if (kind === "class" || kind === "component" || kind === "enum" || kind === "enum_member" || kind === "file")
    return true;
  return (kind === "interface" || kind === "type_alias") === (side === "type");
}

function inEstate(symbols: readonly ScriptSymbol[]): Meaning | undefined {
  const [first, ...rest] = symbols.filter((it, index) => symbols.findIndex(({ id }) => id === it.id) === index);
  return first && { kind: "estate", symbols: [first, ...rest] };
}

/** The syntax that declares it, where the estate does. */
export function declarationOf(meaning: Meaning): ts.Node | undefined {
  if (meaning.kind === "estate") return meaning.symbols[0].node;
  return meaning.kind === "local" || meaning.kind === "data" ? meaning.declaration : undefined;
}
