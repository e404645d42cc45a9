import { ts } from "../compiler.js";

/** The checker's public lookup knows ES modules only, while the binder gives CommonJS files a symbol too. */
export function moduleSymbol(checker: ts.TypeChecker, file: ts.SourceFile): ts.Symbol | undefined {
  const bound: ts.SourceFile & { readonly symbol?: ts.Symbol } = file;
  return checker.getSymbolAtLocation(file) ?? bound.symbol;
}

/** `*` is what `require` returns, where that is not simply the module. */
export function exportOf(checker: ts.TypeChecker, file: ts.SourceFile, name: string): ts.Symbol | undefined {
  const module = moduleSymbol(checker, file);
  const assigned = module?.exports?.get(ts.InternalSymbolName.ExportEquals);
  if (!module || name === "*") return assigned;
  return (
    checker.tryGetMemberInModuleExports(name, module) ??
    (assigned && checker.getTypeOfSymbol(assigned).getProperty(name))
  );
}
