import { ts } from "../compiler.js";
import type { TypeRef } from "../../../../../schemas/expression.ts";
import { keyOf } from "../program/virtual-paths.ts";
import { isJavaScript, lastName } from "../symbols/syntax-shapes.ts";
import { comesFromLibrary } from "./comes-from-library.ts";
import type { Resolver } from "./create-resolver.ts";
import { type Meaning, meaningOfSymbol } from "./meaning-of.ts";
import { exportOf } from "./module-exports.ts";
import { typeOf } from "./quick-type.ts";
import { bareType, checkedType } from "./type-ref.ts";

export interface Member {
  readonly meaning: Meaning;
  readonly onType?: TypeRef | undefined;
}

const EXTERNAL: Meaning = { kind: "external" };

/** `receiver` is an expression, or the pattern that takes one apart. `module` is set where it stands for a file. */
export function resolveMember(
  resolver: Resolver,
  receiver: ts.Node,
  name: ts.Node,
  text: string,
  module?: ts.SourceFile,
): Member {
  const { checker, memberNames } = resolver;
  if (!memberNames.has(text) && !module) return { meaning: EXTERNAL };
  const exported = module && exportOf(checker, module, text);
  if (exported) return { meaning: meaningOfSymbol(resolver, exported, "value") };

  const quick = typeOf(resolver, receiver);
  const isObject = (quick.type.flags & ts.TypeFlags.Object) !== 0;
  const known = isObject && memberOf(checker, quick.type, name, text);
  if (known) {
    const onType = quick.isOpen ? bareType(resolver, quick.type) : checkedType(resolver, quick.type);
    return { meaning: meaningOfSymbol(resolver, known, "value"), onType };
  }
  // The flow of control may have made the object one that has the member.
  const declared = isObject ? checker.getNonNullableType(checker.getTypeAtLocation(receiver)) : quick.type;
  const type = checker.getApparentType(declared);
  const symbol = memberOf(checker, type, name, text);
  const onType = checkedType(resolver, declared.flags & ts.TypeFlags.StringLike ? declared : type);
  if (symbol) return { meaning: meaningOfSymbol(resolver, symbol, "value"), onType };
  const partial = partialMember(resolver, type, text);
  return {
    meaning: partial ?? (resolver.declaredNames.has(text) ? withoutMember(resolver, receiver, type) : EXTERNAL),
    onType,
  };
}

function memberOf(checker: ts.TypeChecker, type: ts.Type, name: ts.Node, text: string): ts.Symbol | undefined {
  return ts.isPrivateIdentifier(name) ? checker.getSymbolAtLocation(name) : checker.getPropertyOfType(type, text);
}

/** Unchecked JavaScript reads what only some parts of a union have. */
function partialMember(resolver: Resolver, type: ts.Type, name: string): Meaning | undefined {
  const found = type.isUnion() ? type.types.flatMap((part) => part.getProperty(name) ?? []) : [];
  return found[0] && found.length === 1 ? meaningOfSymbol(resolver, found[0], "value") : undefined;
}

function withoutMember(resolver: Resolver, receiver: ts.Node, type: ts.Type): Meaning {
  if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) {
    // A type that the checker cannot find keeps its name as an alias.
    const isExternal = type.aliasSymbol !== undefined || comesFromLibrary(resolver, receiver);
    return isExternal ? EXTERNAL : { kind: "unresolved", reason: "receiver_type_unknown" };
  }
  const declarations = type.getSymbol()?.declarations ?? [];
  const isOutside = declarations.some((it) => keyOf(it.getSourceFile()) === undefined || hasLibraryBase(resolver, it));
  const isData = type.getStringIndexType() !== undefined || ts.isObjectLiteralExpression(declarations[0] ?? receiver);
  if (isOutside || (isData && !isJavaScript(receiver.getSourceFile()))) return EXTERNAL;
  return { kind: "unresolved", reason: "member_not_found" };
}

function hasLibraryBase(resolver: Resolver, node: ts.Node, depth = 0): boolean {
  if (depth > 8 || !(ts.isClassLike(node) || ts.isInterfaceDeclaration(node))) return false;
  const bases = node.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types ?? [];
  return bases.some((base) => {
    if (lastName(base.expression) && comesFromLibrary(resolver, base.expression)) return true;
    const declarations = resolver.checker.getTypeAtLocation(base).getSymbol()?.declarations ?? [];
    return declarations.some((it) => hasLibraryBase(resolver, it, depth + 1));
  });
}
