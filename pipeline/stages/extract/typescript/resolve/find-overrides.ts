import { ts } from "../compiler.js";
import type { Declaration } from "../../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../../schemas/expression.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { keyText, unwrap } from "../symbols/syntax-shapes.ts";
import type { Resolver } from "./create-resolver.ts";
import { meaningOfSymbol } from "./meaning-of.ts";

type Overrides = NonNullable<Declaration["overrides"]>;

/** For a class or interface: its members that answer for those of its direct bases. */
export function typeOverrides(resolver: Resolver, node: ts.ClassLikeDeclaration | ts.InterfaceDeclaration): Overrides {
  const { checker } = resolver;
  const bases = (node.heritageClauses ?? []).flatMap((clause) => clause.types);
  if (bases.length === 0) return [];
  const type = checker.getTypeAtLocation(node);
  const instance = ts.isClassExpression(node) ? checker.getDeclaredTypeOfSymbol(type.symbol) : type;
  return pairs(
    resolver,
    (name) => instance.getProperty(name),
    bases.map((base) => checker.getTypeAtLocation(base)),
  );
}

/** For a variable or function whose object literal is declared to be of some type. */
export function literalOverrides(resolver: Resolver, { node, initializer }: ScriptSymbol): Overrides {
  const literal = initializer && unwrap(initializer);
  if (!literal || !ts.isObjectLiteralExpression(literal)) return [];
  const annotation = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ? node.type : undefined;
  const isMarked = ts.isSatisfiesExpression(initializer) || ts.isAssertionExpression(initializer);
  const contract = annotation ?? (isMarked ? initializer.type : undefined);
  if (!contract || ts.isConstTypeReference(contract)) return [];
  const { checker } = resolver;
  // Typing the literal checks every value in it, which only a spread or a computed key calls for.
  const keys = literal.properties.flatMap(({ name }) => (name && !ts.isComputedPropertyName(name) ? name : []));
  const type = keys.length < literal.properties.length ? checker.getTypeAtLocation(literal) : undefined;
  const written = new Map(keys.map((key) => [keyText(key), checker.getSymbolAtLocation(key)]));
  const memberOf = (name: string): ts.Symbol | undefined => (type ? type.getProperty(name) : written.get(name));
  return pairs(resolver, memberOf, [checker.getTypeFromTypeNode(contract)]);
}

function pairs(
  resolver: Resolver,
  memberOf: (name: string) => ts.Symbol | undefined,
  contracts: readonly ts.Type[],
): Overrides {
  const found = new Map<string, Overrides[number]>();
  for (const property of contracts.flatMap((contract) => contract.getProperties())) {
    const contract = idOf(resolver, property);
    const member = contract && idOf(resolver, memberOf(property.name));
    if (member && member !== contract) found.set(`${member}\n${contract}`, { member, contract });
  }
  return [...found.values()];
}

function idOf(resolver: Resolver, symbol: ts.Symbol | undefined): SymbolId | undefined {
  const meaning = symbol && meaningOfSymbol(resolver, symbol, "value");
  return meaning?.kind === "estate" ? meaning.symbols[0].id : undefined;
}
