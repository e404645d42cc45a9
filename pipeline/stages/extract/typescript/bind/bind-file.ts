import type { ts } from "ts-morph";
import type { BoundFile, Declaration } from "../../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../../schemas/expression.ts";
import type { Resolver } from "../resolve/create-resolver.ts";
import { findExports } from "../resolve/find-exports.ts";
import { indexSymbols } from "../symbols/index-symbols.ts";
import { bindDeclaration } from "./bind-declaration.ts";
import { bindExpression } from "./bind-expression.ts";
import { bindStatement } from "./bind-statement.ts";
import { describeSymbol } from "./describe-symbol.ts";
import type { FileBinder } from "./file-binder.ts";
import { useLog } from "./use-log.ts";

export function bindFile(resolver: Resolver, source: ts.SourceFile): Omit<BoundFile, "file" | "project"> {
  const table = indexSymbols(source);
  if (!table) throw new Error(`${source.fileName} is no file of the estate`);
  const log = useLog();
  const slots = new Map<ts.Node, number>();

  const slotOf = (declaration: ts.Node): number => {
    const slot = slots.get(declaration) ?? slots.size;
    slots.set(declaration, slot);
    return slot;
  };
  const binderFor = (from: SymbolId): FileBinder => {
    const binder: FileBinder = {
      resolver,
      source,
      table,
      log,
      from,
      slotOf,
      expression: (node, relation = "references") => bindExpression(binder, node, relation),
      statement: (node) => bindStatement(binder, node),
    };
    return binder;
  };

  const exports = findExports(resolver, source);
  const exported = new Set(Object.values(exports));
  const declarations = table.symbols.map((symbol): Declaration => {
    const binder = binderFor(symbol.id);
    return {
      ...describeSymbol(binder, symbol, exported),
      ...bindDeclaration(binder, symbol),
      ...(symbol === table.file && { exports }),
    };
  });
  return { declarations, ...log.finish() };
}
