// The binder's view of declarations. Fields that are not readonly are filled in on first use.
import type { MemberFact, ParameterFact, TypeFact, UsingFact } from "../../../../schemas/csharp-facts.ts";
import type { SymbolId, TypeRef } from "../../../../schemas/expression.ts";

/** Without `def` or `parameter`, a type of which only the name is known. */
export interface Type {
  readonly name: string;
  /** Those of enclosing types come first. */
  readonly args: readonly Type[];
  readonly def?: TypeDef;
  readonly parameter?: TypeParameter;
  /** The members of a tuple or an anonymous type, whose types are `args`. */
  readonly names?: readonly string[];
  readonly nullable?: true;
  ref?: TypeRef;
}

export interface TypeParameter {
  readonly name: string;
  readonly constraints: () => readonly Type[];
}

export type Substitution = ReadonlyMap<TypeParameter, Type>;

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
  self?: Type;
  bases?: readonly Type[];
  ancestors?: readonly Type[];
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
  signature?: Signature;
}

export interface Signature {
  readonly type: Type;
  readonly parameters: readonly { readonly fact: ParameterFact; readonly type: Type }[];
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
  readonly extensions: Map<string, Member[]>;
  readonly projects: Set<string>;
}

export interface SymbolTable {
  readonly root: Namespace;
  readonly library: Namespace;
  readonly memberNames: Set<string>;
  readonly extensionNames: Set<string>;
  readonly libraryNames: Set<string>;
}

/** What one project sees. */
export interface View {
  readonly table: SymbolTable;
  readonly project: string;
  readonly visible: ReadonlySet<string>;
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
  readonly parent?: Scope;
  readonly namespace?: Namespace;
  readonly usings?: readonly UsingFact[];
  readonly type?: TypeDef;
  readonly typeParameters?: readonly Type[];
  imports?: Imports;
  lookups?: Map<string, Entity | undefined>;
}
