// What C#'s static types say about an expression.
import type { Expr, TypeRef } from "../../../../../schemas/expression.ts";
import { type Atom, type Call, type Code, type CodeSymbol, evaluate, substitute } from "../../plugin.ts";

const SEQUENCE =
  /^(Array|I?(ReadOnly)?(List|Collection|Set)|IEnumerable|IQueryable|HashSet|(Concurrent)?Queue|ObservableCollection)$/;

export function staticType(expr: Expr | undefined): TypeRef | undefined {
  const type = expr && expr.kind !== "type" && "type" in expr ? expr.type : undefined;
  // `await` leaves only its operand.
  return type && !type.symbol && /^(Value)?Task$/.test(type.name) ? type.args?.[0] : type;
}

export function argumentsOf({ expr }: Call): readonly Expr[] {
  return "args" in expr ? expr.args : [];
}

export function receiverOf(expr: Expr | undefined): Expr | undefined {
  if (expr?.kind === "call") return receiverOf(expr.callee);
  return expr?.kind === "name" ? expr.on : undefined;
}

/** The type with its parameters filled in for this call. It is a `parameter` while a caller could still say. */
export function typeAt(type: TypeRef | undefined, { env }: Call): TypeRef | undefined {
  const [atom] = type ? evaluate({ kind: "type", type }, env) : [];
  if (atom?.kind === "type") return atom.type;
  return atom?.kind === "unknown" && atom.open ? { name: atom.label, parameter: true } : undefined;
}

export function typeOfAtom(atom: Atom): TypeRef | undefined {
  if (atom.kind === "instance") return { name: atom.symbol.name, symbol: atom.symbol.id, args: atom.typeArgs };
  return atom.kind === "unknown" || atom.kind === "library" ? atom.type : undefined;
}

export function elementOf(type: TypeRef | undefined): TypeRef | undefined {
  return type && !type.symbol && SEQUENCE.test(type.name) ? type.args?.[0] : undefined;
}

/** The type and all that it inherits or implements. */
export function ancestry(type: TypeRef | undefined, code: Code): readonly TypeRef[] {
  const declared = code.symbols.get(type?.symbol);
  if (!type) return [];
  if (!declared) return [type];
  const argumentFor = (name: string): TypeRef | undefined => type.args?.[declared.typeParameters?.indexOf(name) ?? -1];
  return [
    type,
    ...code.hierarchy
      .supertypes(declared)
      .slice(1)
      .map((base) => substitute(base, argumentFor)),
  ];
}

/** The bases and interfaces from libraries whose name fits. */
export function libraryBases(type: CodeSymbol, name: RegExp, code: Code): TypeRef[] {
  if (!type.file.isDotnet || !type.bases?.length) return [];
  return code.hierarchy.supertypes(type).filter((base) => !base.symbol && name.test(base.name));
}

/** Whether a call binds to a library's method, on a receiver that is or derives from a library's type of this name. */
export function isLibraryCall(call: Call, receiver: RegExp, code: Code): boolean {
  if (call.target || !call.holder.file.isDotnet) return false;
  return ancestry(call.receiverType, code).some((type) => !type.symbol && receiver.test(type.name));
}

export function libraryCalls(code: Code, ...names: readonly string[]): Call[] {
  return code.calls(...names).filter((call) => !call.target && call.holder.file.isDotnet);
}

export function withAsync(...names: readonly string[]): string[] {
  return names.flatMap((name) => [name, `${name}Async`]);
}
