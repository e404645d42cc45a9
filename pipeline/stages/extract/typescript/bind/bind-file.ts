import type { ts } from "../compiler.js";
import type { BoundFile, Declaration } from "../../../../../schemas/bound.ts";
import type { FileKey } from "../../../../../schemas/estate.ts";
import type { SymbolId } from "../../../../../schemas/expression.ts";
import type { Origin } from "../markup/generate-script.ts";
import { positionIn, writtenPlace } from "../markup/written-place.ts";
import type { Resolver } from "../resolve/create-resolver.ts";
import { findExports } from "../resolve/find-exports.ts";
import { indexSymbols } from "../symbols/index-symbols.ts";
import { fileIdentity } from "../symbols/symbol-table.ts";
import { bindDeclaration } from "./bind-declaration.ts";
import { bindExpression } from "./bind-expression.ts";
import { bindStatement } from "./bind-statement.ts";
import { describeSymbol } from "./describe-symbol.ts";
import type { FileBinder } from "./file-binder.ts";
import { type UseLog, useLog } from "./use-log.ts";

type Part = Omit<BoundFile, "project">;

/** The script, then each page that holds a template of its classes. */
export function bindFile(resolver: Resolver, source: ts.SourceFile, file: FileKey): Part[] {
  const table = indexSymbols(source);
  if (!table) throw new Error(`${source.fileName} is no file of the estate`);
  resolver.symbols.clear();
  const slots = new Map<ts.Node, number>();

  const slotOf = (declaration: ts.Node): number => {
    const slot = slots.get(declaration) ?? slots.size;
    slots.set(declaration, slot);
    return slot;
  };
  const binderFor = (from: SymbolId, log: UseLog): FileBinder => {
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
  const log = useLog();
  const declarations: Declaration[] = [];
  const pages: Part[] = [];
  for (const symbol of table.symbols) {
    const origin = symbol.kind === "template" ? writtenPlace(source, symbol.node.getStart(source))?.origin : undefined;
    const page = origin?.key === file ? undefined : origin;
    const binder = binderFor(symbol.id, page ? useLog() : log);
    const declaration: Declaration = {
      ...describeSymbol(binder, symbol, exported),
      ...bindDeclaration(binder, symbol),
      ...(symbol === table.file && { exports }),
    };
    if (page)
      pages.push({ file: page.key, declarations: [pageDeclaration(page), declaration], ...binder.log.finish() });
    else declarations.push(declaration);
  }
  return [{ file, declarations, ...log.finish() }, ...pages];
}

/** All that a page says belongs to its templates, so its own hash covers nothing. */
function pageDeclaration(page: Origin): Declaration {
  const extent = { line: 1, column: 1, startLine: 1, endLine: positionIn(page, page.text.length - 1).line };
  return { ...fileIdentity(page.key), ...extent, hash: "", visibility: "public" };
}
