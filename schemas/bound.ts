// What merge yields and enrich reads: the same for every language.
import type { Diagnostic, FileKey } from "./estate.ts";
import type { Arguments, Expr, Parameter, Position, SymbolId, TypeRef } from "./expression.ts";
import type { ImportedFrom } from "./imports.ts";
import type { ApiDocument } from "./openapi-facts.ts";
import type { ColumnMention, RowShape, SqlArguments } from "./sql-contracts.ts";
import type { Confidence, Relation, SymbolKind, Visibility } from "./vocabulary.ts";

/** A C# attribute, a decorator, or a Razor directive as the attribute that it compiles to (`@page` is `Route`). */
export interface Attribute extends Arguments, Position {
  /** An external C# attribute is named without its `Attribute` suffix. */
  readonly type: TypeRef;
  /** The constructor of an attribute class of the estate. */
  readonly target?: SymbolId;
}

export interface DeclaredParameter extends Parameter {
  readonly attributes?: readonly Attribute[];
}

export interface Metrics {
  readonly branches: number;
  readonly loops: number;
  readonly catches: number;
}

/** Placed at its name. The parts of a partial type, and a script's overloads, are declarations that share an id. */
export interface Declaration extends Position {
  readonly id: SymbolId;
  readonly kind: SymbolKind;
  /** As written: `Find`, or `Order` for a table. A C# constructor has its type's name. */
  readonly name: string;
  /** With enclosing types or schema, without namespace: `OrderService.Find`, `dbo.Order`. */
  readonly qualifiedName: string;
  /** The enclosing declaration; absent only for the file's own. */
  readonly parent?: SymbolId;
  /** The whole extent, attributes included. */
  readonly startLine: number;
  readonly endLine: number;
  /** Of its tokens without comments, layout, or the declarations nested in it. */
  readonly hash: string;
  /** For a script's top-level declaration, `public` means exported. */
  readonly visibility: Visibility;
  readonly signature?: string;
  readonly namespace?: string;
  readonly isStatic?: true;
  readonly isAbstract?: true;
  /** A C# member written with `override`, also of a library's. */
  readonly isOverride?: true;
  readonly typeParameters?: readonly string[];
  /** The direct base class and interfaces, external ones included. */
  readonly bases?: readonly TypeRef[];
  /**
   * On a type: which member answers for an interface's or a base class's. Only the nearest overridden member is
   * listed, and `member` may be inherited.
   */
  readonly overrides?: readonly { readonly member: SymbolId; readonly contract: SymbolId }[];
  readonly parameters?: readonly DeclaredParameter[];
  /** The return type, or the type of a value. */
  readonly type?: TypeRef;
  readonly attributes?: readonly Attribute[];
  /** What runs when it is called or read: a function's body, a property's accessors, a file's top-level statements. */
  readonly body?: Expr;
  /** The initialiser of a variable, field, property or enum member. */
  readonly value?: Expr;
  /** On a script's file: what each exported name is, `default` included. */
  readonly exports?: Readonly<Record<string, SymbolId>>;
  readonly metrics?: Metrics;
  /** The columns that a SQL body names. */
  readonly mentions?: readonly ColumnMention<SymbolId>[];
  /** What a view or an inline function yields. */
  readonly rows?: RowShape<SymbolId>;
}

/** One name in the source that stands for a symbol of the estate. Candidates are one `possible` use each. */
export interface Use extends Position {
  /** The innermost declaration around the name. */
  readonly from: SymbolId;
  /** For a constructor call, the type. */
  readonly target: SymbolId;
  readonly relation: Relation;
  /** `exact` unless given. */
  readonly confidence?: Confidence;
  /** Why it is not exact, or the import that it came from. */
  readonly rule?: string;
  /** A procedure's arguments, where all are known. */
  readonly given?: SqlArguments;
}

export interface UnresolvedUse extends Position {
  readonly from: SymbolId;
  readonly name: string;
  readonly reason: string;
  readonly relation?: Relation;
}

/** Every name that is used, locals aside, ends as exactly one of these. */
export interface UseCounts {
  readonly bound: number;
  readonly candidates: number;
  readonly external: number;
  readonly unresolved: number;
}

export interface BoundFile {
  readonly file: FileKey;
  /** The key of its project. */
  readonly project: string;
  /** The first is the file's own symbol, of kind `file`. */
  readonly declarations: readonly Declaration[];
  readonly uses: readonly Use[];
  readonly unresolved: readonly UnresolvedUse[];
  readonly counts: UseCounts;
  /** The import that gave or overruled its symbols. */
  readonly importedFrom?: ImportedFrom;
}

export interface Project {
  /** `repo/name` for code, and the database's name for SQL. Unique within its kind. */
  readonly key: string;
  readonly kind: "dotnet" | "script" | "database" | "imported";
  readonly repo: string;
  /** Inside the repository; empty at its root. */
  readonly folder: string;
  /** Keys of the projects that it uses directly. */
  readonly references: readonly string[];
  /** The external packages that its manifest names, and a .NET project's SDK. */
  readonly packages: readonly string[];
  readonly isTest: boolean;
  /** Files that its manifest names as programs or as the package's entry. */
  readonly entryFiles: readonly FileKey[];
  /** For a database: what a three-part name calls it, and the schema of a name that gives none. */
  readonly database?: { readonly name: string; readonly defaultSchema: string };
}

export interface BoundEstate {
  readonly projects: readonly Project[];
  readonly files: readonly BoundFile[];
  /** The OpenAPI documents that were imported, if any. */
  readonly apis?: readonly ApiDocument[];
  readonly diagnostics: readonly Diagnostic[];
}
