import { ts } from "../compiler.js";
import { meaningOfSymbol } from "../resolve/meaning-of.ts";
import { importOf } from "../symbols/import-of.ts";
import { bindModule, recordUse } from "./bind-name.ts";
import type { FileBinder } from "./file-binder.ts";

/** Specifiers are uses, since a rename must find them. A module taken whole, or for its effects, is one too. */
export function recordImports(binder: FileBinder, node: ts.ImportDeclaration | ts.ExportDeclaration): void {
  const clause = ts.isImportDeclaration(node) ? node.importClause : undefined;
  const bindings = ts.isImportDeclaration(node) ? clause?.namedBindings : node.exportClause;
  const named = bindings && (ts.isNamedImports(bindings) || ts.isNamedExports(bindings)) ? bindings.elements : [];
  if (clause?.name) recordSpecifier(binder, clause.name);
  for (const { name, propertyName } of named) recordSpecifier(binder, name, propertyName);
  const from = node.moduleSpecifier;
  if (named.length === 0 && !clause?.name && from && ts.isStringLiteral(from)) bindModule(binder, from);
}

/** For `const x = require("x")` and its like, which declare imports rather than variables. */
export function recordRequire(binder: FileBinder, node: ts.Node): boolean {
  const isDeclaration =
    ts.isVariableDeclaration(node) || ts.isBindingElement(node) || ts.isImportEqualsDeclaration(node);
  if (!isDeclaration || !ts.isIdentifier(node.name) || !importOf(node)) return false;
  recordSpecifier(binder, node.name, ts.isBindingElement(node) ? node.propertyName : undefined);
  return true;
}

function recordSpecifier(binder: FileBinder, name: ts.ModuleExportName, original: ts.Node = name): void {
  const symbol = binder.resolver.checker.getSymbolAtLocation(name);
  if (!symbol) return;
  const text = importOf(name.parent)?.name.replace(/^(?:default|\*)$/, name.text) ?? name.text;
  const value = meaningOfSymbol(binder.resolver, symbol, "value");
  const type = meaningOfSymbol(binder.resolver, symbol, "type");
  const both = value.kind === "estate" && type.kind === "estate" && value.symbols[0].id !== type.symbols[0].id;
  recordUse(
    binder,
    original,
    text,
    both ? { kind: "estate", symbols: [value.symbols[0], type.symbols[0]] } : value,
    "references",
  );
}
