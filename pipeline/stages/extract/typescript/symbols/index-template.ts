import { ts } from "../compiler.js";
import { scaffoldingCalled } from "../markup/scaffolding.ts";
import type { SymbolTable } from "./symbol-table.ts";

/** Whether the statement is rewritten markup, which becomes a member of the class that it names. */
export function indexTemplate(table: SymbolTable, statement: ts.Node): boolean {
  const node = ts.isExpressionStatement(statement) ? statement.expression : statement;
  const name = scaffoldingCalled(node);
  if (!ts.isCallExpression(node) || (name !== "template" && name !== "host")) return false;
  const [owner, fn] = node.arguments;
  const parent = table.symbols.findLast((it) => {
    const declared = ts.isClassDeclaration(it.node) || ts.isVariableDeclaration(it.node) ? it.node : undefined;
    const block = declared && ts.findAncestor(declared, (around) => ts.isBlock(around) || ts.isSourceFile(around));
    return block === statement.parent && declared?.name?.getText() === owner?.getText();
  });
  if (parent && fn && ts.isFunctionExpression(fn)) table.add({ kind: "template", name, parent, node, fn });
  return true;
}
