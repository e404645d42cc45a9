// What one C# or Razor file says, before any name is bound, and how project files group those files.
import type { Metrics, Project } from "./bound.ts";
import type { Diagnostic, FileKey } from "./estate.ts";
import type { Position } from "./expression.ts";
import type { Visibility } from "./vocabulary.ts";

/** A line and a column in one number, because there is one for every name. */
export type At = number;

const COLUMNS = 0x10000;

export function packPosition(line: number, column: number): At {
  return line * COLUMNS + Math.min(column, COLUMNS - 1);
}

export function unpackPosition(at: At): Position {
  return { line: Math.floor(at / COLUMNS), column: at % COLUMNS };
}

export interface NamedTypeSyntax {
  readonly kind: "named";
  readonly name: string;
  readonly at: At;
  readonly args?: readonly TypeSyntax[];
  /** `global::` is a qualifier of that name. */
  readonly on?: NamedTypeSyntax;
}

export type TypeSyntax =
  | NamedTypeSyntax
  | { readonly kind: "keyword"; readonly name: string }
  | { readonly kind: "array" | "nullable"; readonly of: TypeSyntax }
  | { readonly kind: "tuple"; readonly items: readonly TypeSyntax[]; readonly names: readonly string[] };

export interface ArgumentSyntax {
  readonly value: Syntax;
  readonly name?: string;
  /** Written with `ref` or `out`. */
  readonly byReference?: true;
}

export interface NameSyntax {
  readonly kind: "name";
  readonly name: string;
  readonly at: At;
  readonly args?: readonly TypeSyntax[];
  readonly on?: Syntax;
  /** After `?.` */
  readonly isConditional?: true;
}

export interface CallSyntax {
  readonly kind: "call";
  readonly callee: Syntax;
  readonly args: readonly ArgumentSyntax[];
}

export interface NewSyntax {
  readonly kind: "new";
  readonly at: At;
  /** Absent where the target gives the type. */
  readonly type?: TypeSyntax;
  readonly args: readonly ArgumentSyntax[];
  readonly init?: readonly Syntax[];
}

/** A lambda, an anonymous method or, with a name, a local function. */
export interface FunctionSyntax {
  readonly kind: "function";
  readonly at: At;
  readonly end: At;
  readonly name?: string;
  readonly typeParameters?: readonly TypeParameterFact[];
  /** Absent for `delegate { }`, which fits any delegate. */
  readonly parameters?: readonly ParameterFact[];
  readonly returns?: TypeSyntax;
  readonly isAsync?: true;
  readonly body: Syntax;
}

export interface PatternSyntax {
  readonly type?: TypeSyntax;
  /** A constant, which may turn out to be a type's name. */
  readonly value?: Syntax;
  /** A `declare`, or a `tuple` of them. */
  readonly variable?: Syntax;
  readonly properties?: readonly { readonly path: NameSyntax; readonly pattern: PatternSyntax }[];
  readonly positions?: readonly PatternSyntax[];
  readonly elements?: readonly PatternSyntax[];
  /** After `..` among elements. */
  readonly isSlice?: true;
  readonly operator?: "not" | "and" | "or" | "compare";
  readonly operands?: readonly PatternSyntax[];
}

export interface SwitchSyntax {
  readonly kind: "switch";
  readonly value: Syntax;
  /** A case without a pattern is the default. */
  readonly arms: readonly {
    readonly cases: readonly { readonly pattern?: PatternSyntax; readonly when?: Syntax }[];
    readonly body: Syntax;
  }[];
}

export interface QuerySyntax {
  readonly kind: "query";
  readonly clauses: readonly {
    readonly clause: "from" | "join" | "let" | "select" | "group" | "into" | "other";
    readonly variable?: string;
    /** The group that a join goes into. */
    readonly into?: string;
    readonly type?: TypeSyntax;
    readonly values: readonly Syntax[];
  }[];
}

/** A Razor tag. An attribute has both `text` and `value` where only its parameter's type tells which is meant. */
export interface ElementSyntax {
  readonly kind: "element";
  readonly at: At;
  /** Absent for plain HTML. */
  readonly type?: NamedTypeSyntax;
  readonly tag: string;
  readonly attributes: readonly {
    readonly name: string;
    readonly at: At;
    readonly text?: string;
    readonly value?: Syntax;
  }[];
  readonly children: readonly Syntax[];
}

export type Syntax =
  | NameSyntax
  | CallSyntax
  | NewSyntax
  | FunctionSyntax
  | SwitchSyntax
  | QuerySyntax
  | ElementSyntax
  | { readonly kind: "literal"; readonly value: string | number | boolean | null; readonly type: string }
  | { readonly kind: "this" | "base" }
  | { readonly kind: "keyword"; readonly name: string }
  | { readonly kind: "typeof" | "default"; readonly type?: TypeSyntax }
  /** `initializer` is `{ }` without `new`, and `collection` is `[ ]`. */
  | { readonly kind: "interpolation" | "initializer" | "collection" | "other"; readonly items: readonly Syntax[] }
  /** A `sequence` has no scope of its own. */
  | { readonly kind: "block" | "sequence"; readonly items: readonly Syntax[]; readonly optional?: true }
  | { readonly kind: "array"; readonly type?: TypeSyntax; readonly items: readonly Syntax[] }
  | { readonly kind: "anonymous" | "tuple"; readonly items: readonly ArgumentSyntax[] }
  | { readonly kind: "with"; readonly value: Syntax; readonly init: readonly Syntax[] }
  | { readonly kind: "declare"; readonly name: string; readonly type?: TypeSyntax }
  | { readonly kind: "assign" | "binary"; readonly operator: string; readonly left: Syntax; readonly right: Syntax }
  | { readonly kind: "unary"; readonly operator: string; readonly value: Syntax }
  | { readonly kind: "cast"; readonly type: TypeSyntax; readonly value: Syntax }
  | { readonly kind: "is"; readonly value: Syntax; readonly pattern: PatternSyntax }
  | { readonly kind: "if"; readonly test: Syntax; readonly whenTrue: Syntax; readonly whenFalse?: Syntax }
  /** Without `on`, `[key]` in an initialiser. */
  | { readonly kind: "index"; readonly on?: Syntax; readonly args: readonly ArgumentSyntax[] }
  | { readonly kind: "await" | "spread"; readonly value: Syntax }
  | { readonly kind: "foreach"; readonly variable: Syntax; readonly source: Syntax; readonly body: Syntax }
  | { readonly kind: "return" | "yield" | "throw"; readonly value?: Syntax; readonly at?: At };

export interface AttributeFact {
  readonly type: NamedTypeSyntax;
  /** Those for the constructor. */
  readonly args: readonly ArgumentSyntax[];
  /** `Name = value` */
  readonly properties: readonly { readonly name: NameSyntax; readonly value: Syntax }[];
}

export interface TypeParameterFact {
  readonly name: string;
  readonly constraints: readonly TypeSyntax[];
}

export interface ParameterFact {
  readonly name: string;
  readonly type?: TypeSyntax;
  readonly modifier?: "this" | "params" | "ref" | "out" | "in";
  readonly default?: Syntax;
  readonly attributes?: readonly AttributeFact[];
}

export interface DeclarationFact {
  readonly name: string;
  readonly at: At;
  readonly startLine: number;
  readonly endLine: number;
  readonly hash: string;
  readonly visibility: Visibility;
  /** Other than those of visibility, plus `primary` and `positional` for what a type's parameter list declares. */
  readonly modifiers: readonly string[];
  readonly attributes?: readonly AttributeFact[];
  readonly typeParameters?: readonly TypeParameterFact[];
  readonly parameters?: readonly ParameterFact[];
  readonly type?: TypeSyntax;
}

export interface MemberFact extends DeclarationFact {
  readonly kind: "method" | "constructor" | "property" | "field" | "event" | "enum_member" | "template";
  /** The interface of an explicit implementation. */
  readonly implements?: TypeSyntax;
  /** What a property or a static member in an `extension` block extends. */
  readonly receiver?: ParameterFact;
  readonly chain?: { readonly on: "this" | "base"; readonly at: At; readonly args: readonly ArgumentSyntax[] };
  readonly body?: Syntax;
  readonly value?: Syntax;
  readonly metrics?: Metrics;
}

export interface TypeFact extends DeclarationFact {
  readonly kind: "class" | "interface" | "struct" | "enum" | "delegate" | "component";
  readonly bases: readonly TypeSyntax[];
  readonly members: readonly MemberFact[];
  readonly types: readonly TypeFact[];
}

export interface UsingFact {
  readonly target: TypeSyntax;
  readonly alias?: string;
  readonly isStatic?: true;
  readonly isGlobal?: true;
}

export interface NamespaceFact {
  /** Dotted, and relative to the enclosing one; empty for the file itself. */
  readonly name: string;
  readonly usings: readonly UsingFact[];
  readonly namespaces: readonly NamespaceFact[];
  readonly types: readonly TypeFact[];
}

export interface FileFacts {
  readonly root: NamespaceFact;
  readonly lines: number;
  readonly hash: string;
  readonly attributes: readonly AttributeFact[];
  readonly statements?: Syntax;
  /** Of the first statement. */
  readonly statementsAt?: At;
  readonly metrics?: Metrics;
  /** The first lines that did not parse. */
  readonly errors: readonly number[];
  /** The first line where code was left out because it is nested beyond the limit. */
  readonly tooDeep?: number;
}

export interface CSharpProject extends Project {
  /** From the project's files, and implied by its SDK. */
  readonly usings: readonly UsingFact[];
}

export interface CSharpFile {
  readonly file: FileKey;
  readonly project: string;
  /** Other projects that compile the same file. It is bound once, in its own. */
  readonly linkedInto: readonly string[];
  /** Equal keys mean equal facts. Absent where they depend on other files. */
  readonly key?: string;
  readonly facts: FileFacts;
}

export interface CSharpFacts {
  readonly projects: readonly CSharpProject[];
  readonly files: readonly CSharpFile[];
  /** Our own outline of library types that carry the estate's. */
  readonly library: NamespaceFact;
  readonly diagnostics: readonly Diagnostic[];
}
