import { ts } from "../compiler.js";
import { keyText, requiredBy } from "./syntax-shapes.ts";

export interface Import {
  readonly specifier: string;
  /** The exported name, `default` or `*`. */
  readonly name: string;
}

/** What a declaration takes from another module, in ES or CommonJS form. */
export function importOf(node: ts.Node): Import | undefined {
  if (ts.isImportSpecifier(node)) {
    return from(node.parent.parent.parent.moduleSpecifier, (node.propertyName ?? node.name).text);
  }
  if (ts.isExportSpecifier(node))
    return from(node.parent.parent.moduleSpecifier, (node.propertyName ?? node.name).text);
  if (ts.isImportClause(node)) return from(node.parent.moduleSpecifier, "default");
  if (ts.isNamespaceImport(node)) return from(node.parent.parent.moduleSpecifier, "*");
  if (ts.isNamespaceExport(node)) return from(node.parent.moduleSpecifier, "*");
  if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)) {
    return from(node.moduleReference.expression, "*");
  }
  if (ts.isVariableDeclaration(node) && node.initializer) {
    const value = node.initializer;
    return ts.isPropertyAccessExpression(value)
      ? from(requiredBy(value.expression), value.name.text)
      : from(requiredBy(value), "*");
  }
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
    return from(requiredBy(node.parent.parent.initializer), keyText(node.propertyName ?? node.name));
  }
  return undefined;
}

function from(specifier: ts.Node | undefined, name: string | undefined): Import | undefined {
  return specifier && ts.isStringLiteralLike(specifier) && name ? { specifier: specifier.text, name } : undefined;
}
