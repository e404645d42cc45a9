// The binder's view of declarations. Fields that are not readonly are filled in on first use.
// Every object of one kind is made with all its fields, in one order and without a spread: in Node 20 a spread is
// slow, and each other shape sends the code that reads it back to the compiler.
import type { MemberFact, ParameterFact, TypeFact, UsingFact } from "../../../../schemas/csharp-facts.ts";
import type { SymbolId, TypeRef } from "../../../../schemas/expression.ts";

/** Without `def` or `parameter`, a type of which only the name is known. */
export interface Type {
  readonly name: string;
  /** Those of enclosing types come first. */
  readonly args: readonly Type[];
  readonly def: TypeDef | undefined;
  readonly parameter: TypeParameter | undefined;
  /** The members of a tuple or an anonymous type, whose types are `args`. */
  readonly names: readonly string[] | undefined;
  readonly nullable: boolean;
  /** Shared by the types that differ from it only in their arguments. */
  readonly instances: Instances | undefined;
  /** How many names it takes to write it out. */
  readonly size: number;
  readonly hasParameters: boolean;
  /** Whether a library that is given this type could hand back one of the estate's. */
  readonly mayCarryEstate: boolean;
  /** The nullable form of the type, or the underlying one. */
  twin: Type | undefined;
  ref: TypeRef | undefined;
  ancestors: readonly Type[] | undefined;
  members: Map<string, readonly Found[]> | undefined;
  delegate: Delegate | undefined;
  hasLibraryBase: boolean | undefined;
}

/** A tree with a level for each type argument, so that `List<Order>` is one object and is studied once. */
export interface Instances {
  type: Type | undefined;
  next: Map<Type, Instances> | undefined;
}

export interface Delegate {
  readonly parameters: readonly Type[];
  readonly returns: Type;
}

export interface TypeParameter {
  readonly name: string;
  readonly constraints: () => readonly Type[];
}

/** Two parallel lists. A parameter without an argument is unknown. */
export interface Substitution {
  readonly parameters: readonly Type[];
  readonly args: readonly Type[];
}

export interface Inference extends Substitution {
  readonly args: Type[];
}

export interface TypeDef {
  readonly name: string;
  readonly kind: TypeFact["kind"];
  /** Absent in the library outline. */
  readonly id?: SymbolId;
  readonly qualifiedName: string;
  readonly namespace: Namespace;
  readonly projects: readonly string[];
  readonly outer?: TypeDef;
  /** Those of enclosing types come first. */
  readonly typeParameters: readonly Type[];
  readonly arity: number;
  readonly parts: TypePart[];
  readonly members: Map<string, Member[]>;
  readonly conversions: Member[];
  /** By `typeKey`. */
  readonly nested: Map<string, TypeDef>;
  self: Type | undefined;
  bases: readonly Type[] | undefined;
  ancestors: readonly Type[] | undefined;
}

export interface TypePart {
  readonly def: TypeDef;
  readonly fact: TypeFact;
  /** For the base list, where the type's own members are not in scope. */
  readonly header: Scope;
  readonly body: Scope;
  readonly members: Member[];
  readonly nested: TypePart[];
}

export interface Member {
  readonly id?: SymbolId;
  readonly fact: MemberFact;
  readonly owner: TypeDef;
  readonly scope: Scope;
  readonly typeParameters: readonly Type[];
  readonly isStatic: boolean;
  // Facts come from JSON in many shapes, so what every use asks for is copied out of them.
  readonly isMethod: boolean;
  /** Accessible from anywhere that sees its type. */
  readonly isOpen: boolean;
  signature: Signature | undefined;
}

export interface Signature {
  readonly type: Type;
  readonly parameters: readonly SignatureParameter[];
  /** How many arguments a call must give, where a `params` parameter needs none. */
  readonly required: number;
}

export interface SignatureParameter {
  readonly name: string;
  readonly modifier: ParameterFact["modifier"];
  readonly isOptional: boolean;
  readonly type: Type;
}

/** A member, as seen through a receiver. */
export interface Found {
  readonly member: Member;
  /** The declaring type, with the receiver's type arguments. */
  readonly owner: Type;
}

export interface Namespace {
  readonly name: string;
  readonly children: Map<string, Namespace>;
  /** By `typeKey`, from every project. */
  readonly types: Map<string, TypeDef[]>;
  readonly extensions: Map<string, Found[]>;
  readonly projects: Set<string>;
}

export interface SymbolTable {
  readonly root: Namespace;
  readonly library: Namespace;
  readonly memberNames: Set<string>;
  readonly extensionNames: Set<string>;
  readonly libraryNames: Set<string>;
  /** The `typeKey` of every nested type. */
  readonly nestedKeys: Set<string>;
  /** One type for each library name that was met, and each number of type arguments. */
  readonly libraryTypes: Map<string, Type[]>;
  /** Whether finding some type's bases needed those same bases, or too many levels of others. */
  hasCycle: boolean;
}

/** What one project sees. */
export interface View {
  readonly table: SymbolTable;
  readonly project: string;
  readonly visible: ReadonlySet<string>;
  /** Holds at least the `typeKey` of every namespace and outermost type that it could find. */
  readonly keys: Set<string>;
  /** The global namespace without usings, where those at the top of every file are resolved. */
  bare: Scope | undefined;
}

/** A namespace without `namespace` lies outside the estate. */
export type Entity =
  { readonly kind: "type"; readonly type: Type } | { readonly kind: "namespace"; readonly namespace?: Namespace };

export interface Imports {
  readonly namespaces: readonly Namespace[];
  readonly statics: readonly Type[];
  readonly aliases: ReadonlyMap<string, Entity>;
}

export interface Scope {
  readonly view: View;
  readonly parent: Scope | undefined;
  readonly namespace: Namespace | undefined;
  readonly usings: readonly UsingFact[];
  readonly type: TypeDef | undefined;
  readonly typeParameters: readonly Type[];
  imports: Imports | undefined;
  /** `null` for a name that was not found. */
  lookups: Map<string, Entity | null> | undefined;
}
