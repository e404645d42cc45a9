import { ts } from "../compiler.js";
import { scaffoldingCalled } from "../markup/scaffolding.ts";
import { keyOf } from "../program/virtual-paths.ts";
import { importOf } from "./import-of.ts";
import { indexInside, indexMembers, indexValue } from "./index-nested.ts";
import { indexTemplate } from "./index-template.ts";
import { type ScriptSymbol, type SymbolTable, symbolTable } from "./symbol-table.ts";
import { commonJsExport, dottedNames, functionIn, isAssignment, lastName, unwrap } from "./syntax-shapes.ts";

const tables = new WeakMap<ts.SourceFile, SymbolTable>();

/** The symbols of a file of the estate. The checker must exist, since it links nodes to their parents. */
export function indexSymbols(source: ts.SourceFile): SymbolTable | undefined {
  const key = keyOf(source);
  const known = tables.get(source);
  if (known || key === undefined) return known;
  const table = symbolTable(source, key);
  const split = source.statements.findIndex(
    (it) => ts.isExpressionStatement(it) && scaffoldingCalled(it.expression) === "setup",
  );
  indexModule(table, split === -1 ? source.statements : source.statements.slice(0, split), table.file);
  if (split !== -1) indexInstance(table, source.statements.slice(split));
  tables.set(source, table);
  return table;
}

export function symbolAt(node: ts.Node): ScriptSymbol | undefined {
  return indexSymbols(node.getSourceFile())?.byNode.get(node);
}

/** What follows the marker in a single-file component belongs to each instance. A class has its own constructor. */
function indexInstance(table: SymbolTable, [marker, ...rest]: readonly ts.Statement[]): void {
  const parent = table.symbols.find(({ kind }) => kind === "component");
  if (parent && marker && ts.isExpressionStatement(marker)) {
    const statements = rest.filter((it) => !ts.isImportDeclaration(it));
    table.add({ kind: "constructor", name: "constructor", parent, node: marker.expression, statements });
  }
  indexModule(table, rest, parent ?? table.file);
}

function indexModule(table: SymbolTable, statements: readonly ts.Statement[], parent: ScriptSymbol): void {
  // Declarations take their ids before anything nested in a statement can.
  const rest = statements.filter((statement) => !indexDeclaration(table, statement, parent));
  for (const statement of rest) {
    if (indexTemplate(table, statement)) continue;
    if (!ts.isExpressionStatement(statement)) indexInside(table, statement, parent);
    else if (!indexAssignment(table, statement.expression, parent)) {
      indexValue(table, statement.expression, { parent, path: [], mark: "object" });
    }
  }
}

function indexDeclaration(table: SymbolTable, node: ts.Statement, parent: ScriptSymbol): boolean {
  if (ts.isVariableStatement(node)) {
    for (const variable of node.declarationList.declarations) indexVariable(table, variable, parent);
  } else if (ts.isFunctionDeclaration(node)) {
    const name = node.name?.text ?? "default";
    const symbol = table.add({ kind: "function", name, parent, node, nameNode: node.name, fn: node });
    indexInside(table, node, symbol);
  } else if (isTypeDeclaration(node)) {
    const name = node.name?.text ?? "default";
    indexMembers(table, node, table.add({ kind: kindOfType(node), name, parent, node, nameNode: node.name }));
  } else if (ts.isModuleDeclaration(node)) {
    indexNamespace(table, node, parent);
  } else if (ts.isExportAssignment(node)) {
    table.aliases.add("default");
    if (!ts.isIdentifier(node.expression)) indexNamedValue(table, node, "default", node, node.expression, parent);
  } else if (ts.isExportDeclaration(node)) {
    const clause = node.exportClause;
    for (const { name } of !clause ? [] : ts.isNamedExports(clause) ? clause.elements : [clause]) {
      table.aliases.add(name.text);
    }
  } else return false;
  return true;
}

type TypeDeclaration = ts.ClassDeclaration | ts.InterfaceDeclaration | ts.EnumDeclaration | ts.TypeAliasDeclaration;

function isTypeDeclaration(node: ts.Node): node is TypeDeclaration {
  return (
    ts.isClassDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isTypeAliasDeclaration(node)
  );
}

function kindOfType(node: TypeDeclaration): ScriptSymbol["kind"] {
  if (ts.isClassDeclaration(node)) return "class";
  if (ts.isInterfaceDeclaration(node)) return "interface";
  return ts.isEnumDeclaration(node) ? "enum" : "type_alias";
}

function indexNamespace(table: SymbolTable, node: ts.ModuleDeclaration, parent: ScriptSymbol): void {
  const symbol = table.add({ kind: "namespace", name: node.name.text, parent, node, nameNode: node.name });
  if (node.body && ts.isModuleBlock(node.body)) indexModule(table, node.body.statements, symbol);
  else if (node.body && ts.isModuleDeclaration(node.body)) indexNamespace(table, node.body, symbol);
}

function indexVariable(
  table: SymbolTable,
  node: ts.VariableDeclaration | ts.BindingElement,
  parent: ScriptSymbol,
): void {
  if (!ts.isIdentifier(node.name)) {
    for (const element of node.name.elements) if (ts.isBindingElement(element)) indexVariable(table, element, parent);
  } else if (node.initializer && scaffoldingCalled(node.initializer) === "component") {
    const { initializer } = node;
    const name = table.file.name.replace(/\.\w+$/, "");
    indexValue(table, initializer, {
      parent: table.add({ kind: "component", name, parent, node, initializer }),
      path: [],
    });
  } else if (!importOf(node)) {
    const value = ts.isVariableDeclaration(node) ? node.initializer : undefined;
    indexNamedValue(table, node, node.name.text, node.name, value, parent);
  }
}

function indexNamedValue(
  table: SymbolTable,
  node: ts.Node,
  name: string,
  nameNode: ts.Node,
  written: ts.Expression | undefined,
  parent: ScriptSymbol,
): ScriptSymbol {
  const chain = exportChain(written);
  const initializer = chain.at(-1)?.right ?? written;
  const value = initializer && unwrap(initializer);
  const fn = functionIn(value);
  const kind = fn ? "function" : value && ts.isClassExpression(value) ? "class" : "variable";
  const symbol = table.add({ kind, name, parent, node, nameNode, fn, initializer });
  for (const link of chain) {
    table.byNode.set(link, symbol).set(link.left, symbol);
    table.aliases.add(commonJsExport(link) ?? name);
  }
  if (value && ts.isClassExpression(value)) {
    table.byNode.set(value, symbol);
    indexMembers(table, value, symbol);
  } else if (fn) indexInside(table, fn, symbol);
  else if (value) indexValue(table, value, { parent: symbol, path: [] });
  return symbol;
}

/** The assignments that export a value on its way, as in `const app = (module.exports = express())`. */
function exportChain(value: ts.Expression | undefined): ts.BinaryExpression[] {
  const node = value && unwrap(value);
  if (!node || !isAssignment(node)) return [];
  const isExport = commonJsExport(node) !== undefined || dottedNames(node.left)?.join() === "exports";
  return isExport ? [node, ...exportChain(node.right)] : [];
}

/** CommonJS exports, and functions put on an object or a prototype. */
function indexAssignment(table: SymbolTable, node: ts.Expression, parent: ScriptSymbol): boolean {
  const chain = exportChain(node);
  const link = chain.find((it) => commonJsExport(it) !== undefined);
  if (link) return indexExport(table, node, link, chain.at(-1)?.right, parent);
  const names = isAssignment(node) ? dottedNames(node.left) : undefined;
  if (!isAssignment(node) || !names || names.length < 2) return false;
  const nameNode = lastName(node.left) ?? node;
  const owner = table.symbols.find((it) => it.parent === parent && it.name === names[0]);
  const path = names.slice(owner ? 1 : 0, -1).filter((name) => name !== "prototype");
  const name = names.at(-1) ?? "";
  const fn = functionIn(node.right);
  if (!fn) {
    indexValue(table, node.right, { parent: owner ?? parent, path: name === "prototype" ? path : [...path, name] });
    return true;
  }
  const symbol = table.addUnique({
    kind: "method",
    name,
    parent: owner ?? parent,
    path,
    node,
    nameNode,
    fn,
    inline: true,
  });
  if (!symbol) return false;
  table.byNode.set(node.left, symbol);
  indexInside(table, fn, symbol);
  return true;
}

/** An export of a name declares nothing: the checker takes it as an alias. */
function indexExport(
  table: SymbolTable,
  node: ts.Expression,
  link: ts.BinaryExpression,
  value: ts.Expression | undefined,
  parent: ScriptSymbol,
): boolean {
  const name = commonJsExport(link) ?? "default";
  table.aliases.add(name);
  const isTaken = table.symbols.some((it) => it.parent === parent && it.name === name);
  if (isTaken || !value || ts.isIdentifier(value) || ts.isVoidExpression(value)) return false;
  indexNamedValue(table, node, name, lastName(link.left) ?? link, node, parent);
  return true;
}
