import { ts } from "../compiler.js";
import { symbolAt } from "../symbols/index-symbols.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { lastName, unwrap } from "../symbols/syntax-shapes.ts";
import type { Resolver } from "./create-resolver.ts";
import { meaningOfPath } from "./type-ref.ts";

/** What runs when the class that an expression names is constructed: its own constructor or the nearest inherited. */
export function findConstructor(resolver: Resolver, name: ts.Expression): ScriptSymbol | undefined {
  const seen = new Set<ScriptSymbol>();
  let next: ts.Expression | undefined = name;
  while (next && lastName(next)) {
    const meaning = meaningOfPath(resolver, next, "value");
    if (meaning.kind !== "estate" || seen.has(meaning.symbols[0])) return undefined;
    const [symbol] = meaning.symbols;
    seen.add(symbol);
    const node = classOf(symbol);
    if (!node) return symbol.kind === "function" ? symbol : undefined;
    const constructor = node.members.find(ts.isConstructorDeclaration);
    if (constructor) return symbolAt(constructor);
    next = baseClassOf(node)?.expression;
  }
  return undefined;
}

export function classOf({ node, initializer }: ScriptSymbol): ts.ClassLikeDeclaration | undefined {
  const value = initializer ? unwrap(initializer) : node;
  return ts.isClassLike(value) && symbolAt(value) ? value : undefined;
}

export function baseClassOf(node: ts.ClassLikeDeclaration): ts.ExpressionWithTypeArguments | undefined {
  return node.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
}
