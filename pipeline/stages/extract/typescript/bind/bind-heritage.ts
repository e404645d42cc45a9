import { ts } from "../compiler.js";
import type { TypeRef } from "../../../../../schemas/expression.ts";
import { namedType } from "../resolve/type-ref.ts";
import type { FileBinder } from "./file-binder.ts";
import { recordPath, recordTypes } from "./record-types.ts";

/** `only` is for a class that is no symbol: the declaration around it inherits nothing. */
export function bindHeritage(
  binder: FileBinder,
  node: ts.ClassLikeDeclaration | ts.InterfaceDeclaration,
  only?: "references",
): TypeRef[] {
  return (node.heritageClauses ?? []).flatMap(({ token, types }) =>
    types.flatMap(({ expression, typeArguments }) => {
      const relation = only ?? (token === ts.SyntaxKind.ExtendsKeyword ? "inherits" : "implements");
      const side = token === ts.SyntaxKind.ExtendsKeyword && ts.isClassLike(node) ? "value" : "type";
      if (side === "value") binder.expression(expression, relation);
      else recordPath(binder, expression, side, relation);
      recordTypes(binder, typeArguments);
      return namedType(binder.resolver, expression, typeArguments, side) ?? [];
    }),
  );
}
