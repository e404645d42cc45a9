import { ts } from "../compiler.js";
import type { SymbolId } from "../../../../../schemas/expression.ts";
import { compareText } from "../../../../text/compare-text.ts";
import { commonJsExport, isAssignment, unwrap } from "../symbols/syntax-shapes.ts";
import { symbolAt } from "../symbols/index-symbols.ts";
import type { Resolver } from "./create-resolver.ts";
import { type Meaning, meaningOfIdentifier, meaningOfSymbol } from "./meaning-of.ts";
import { exportOf, moduleSymbol } from "./module-exports.ts";

/** What each exported name of a file is, through any barrels. */
export function findExports(resolver: Resolver, source: ts.SourceFile): Record<string, SymbolId> {
  const { checker } = resolver;
  const found = new Map<string, SymbolId>();
  const add = (name: string, meaning: Meaning): void => {
    if (meaning.kind === "estate") found.set(name, meaning.symbols[0].id);
  };

  const module = moduleSymbol(checker, source);
  for (const symbol of module ? checker.getExportsOfModule(module) : []) {
    if (symbol.name !== "export=" && symbol.name !== "prototype")
      add(symbol.name, meaningOfSymbol(resolver, symbol, "value"));
  }
  const whole = exportOf(checker, source, "*");
  if (whole) add("default", meaningOfSymbol(resolver, whole, "value"));
  for (const { name, node, value } of source.statements.flatMap(assignedExports)) {
    const own = symbolAt(node);
    if (own) found.set(name, own.id);
    else if (ts.isIdentifier(value)) add(name, meaningOfIdentifier(resolver, value, "value"));
    if (name !== "default" || !ts.isObjectLiteralExpression(value)) continue;
    for (const key of value.properties.flatMap((property) => property.name ?? [])) {
      const symbol = checker.getSymbolAtLocation(key);
      if (symbol) add(symbol.name, meaningOfSymbol(resolver, symbol, "value"));
    }
  }
  return Object.fromEntries([...found].sort(([a], [b]) => compareText(a, b)));
}

function assignedExports(statement: ts.Statement): { name: string; node: ts.Node; value: ts.Expression }[] {
  if (ts.isExportAssignment(statement) && statement.isExportEquals) {
    return [{ name: "default", node: statement, value: unwrap(statement.expression) }];
  }
  const node = ts.isExpressionStatement(statement) ? statement.expression : statement;
  const name = commonJsExport(node);
  return name !== undefined && isAssignment(node) ? [{ name, node, value: unwrap(node.right) }] : [];
}
