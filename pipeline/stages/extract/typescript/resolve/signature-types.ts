import { ts } from "../compiler.js";
import { symbolAt } from "../symbols/index-symbols.ts";
import type { QuickType } from "./create-resolver.ts";
import { argumentsOf, isReference } from "./type-ref.ts";

const MAX_DEPTH = 3;
/** By argument and position. A router's `get` has dozens of signatures, and is called thousands of times. */
const callbackParameters = new WeakMap<ts.Signature, ts.Type[][][]>();

export function fittingSignatures(callee: ts.Type, count: number): readonly ts.Signature[] {
  const signatures = callee.getCallSignatures();
  if (signatures.length === 1) return signatures;
  return signatures.filter(({ declaration }) => {
    if (!declaration || ts.isJSDocSignature(declaration)) return true;
    const parameters = declaration.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
    const rest = parameters.find(({ dotDotDotToken }) => dotDotDotToken)?.type;
    const isFixed = rest && ts.isTupleTypeNode(rest) && rest.elements.every(ts.isTypeReferenceNode);
    if (isFixed) return count === parameters.length - 1 + rest.elements.length;
    return parameters.some(({ dotDotDotToken }) => dotDotDotToken) || count <= parameters.length;
  });
}

/** The types that a signature gives to one parameter of the function that is passed as an argument. */
export function callbackParameter(signature: ts.Signature, argument: number, position: number): readonly ts.Type[] {
  const known = callbackParameters.get(signature) ?? [];
  callbackParameters.set(signature, known);
  return ((known[argument] ??= [])[position] ??= signaturesIn(signature.getTypeParameterAtPosition(argument)).map(
    (it) => it.getTypeParameterAtPosition(position),
  ));
}

function signaturesIn(type: ts.Type): readonly ts.Signature[] {
  return type.isUnionOrIntersection() ? type.types.flatMap(signaturesIn) : type.getCallSignatures();
}

export function agreedType(checker: ts.TypeChecker, types: readonly ts.Type[], isOpen: boolean): QuickType | undefined {
  const [first, ...rest] = types.map((type) => settled(checker, type, isOpen));
  return rest.every((it) => it?.type === first?.type) ? first : undefined;
}

/** Declines a union, which the flow of control may narrow, and whatever depends on unknown type arguments. */
export function settled(checker: ts.TypeChecker, declared: ts.Type, isOpen: boolean): QuickType | undefined {
  const type = declared.isUnion() ? checker.getNonNullableType(declared) : declared;
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.String))) return undefined;
  if (!isOpen || isClosed(checker, type, MAX_DEPTH)) return { type, isOpen: false };
  const declaration = type.getSymbol()?.declarations?.[0];
  if (isReference(type)) return declaration && symbolAt(declaration) ? { type: type.target, isOpen } : undefined;
  return type.getCallSignatures().length > 0 ? { type, isOpen } : undefined;
}

function isClosed(checker: ts.TypeChecker, type: ts.Type, depth: number): boolean {
  if (!isReference(type)) return type.isClassOrInterface() || (type.flags & ts.TypeFlags.String) !== 0;
  return depth > 0 && argumentsOf(checker, type).every((it) => isClosed(checker, it, depth - 1));
}
