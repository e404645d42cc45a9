// The one form that bodies take in every language. It keeps what decides where a call goes and what a string holds.
// Casts, parentheses, `await` and null-forgiving marks leave only their operand.

/** A readable, stable symbol id; docs/architecture.md has the grammar. */
export type SymbolId = string;

/** One-based; columns count UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** An array is `Array<T>`; a nullable type is its underlying type. */
export interface TypeRef {
  /** The simple name, without namespace or arity. */
  readonly name: string;
  /** Set for a type of the estate. */
  readonly symbol?: SymbolId;
  /** The import specifier of a script's external type. */
  readonly library?: string;
  readonly args?: readonly TypeRef[];
  /** Set for a type parameter of an enclosing type or method. */
  readonly parameter?: true;
}

export interface Parameter {
  readonly name: string;
  readonly slot: number;
  readonly type?: TypeRef;
  readonly default?: Expr;
  /** `params` or `...`. */
  readonly rest?: true;
}

export interface Property {
  /** Absent for a spread. */
  readonly name?: string;
  /** For a computed name; `name` is then empty. */
  readonly key?: Expr;
  readonly value: Expr;
}

export interface Arguments {
  readonly args: readonly Expr[];
  /** Runs parallel to `args`, where any argument is named. */
  readonly names?: readonly (string | null)[];
}

/** Any name other than a local's: a member, function, variable, or a type used as a value or receiver. */
export interface NameExpr extends Position {
  readonly kind: "name";
  /** For an import, the exported name: `default` and `*` included. */
  readonly name: string;
  /** The receiver. An implicit `this` is written out. */
  readonly on?: Expr;
  /** The receiver's static type, or the type that qualifies a static member. */
  readonly onType?: TypeRef;
  /** What the compiler binds, before dispatch. A script module's namespace object binds to its file symbol. */
  readonly target?: SymbolId;
  /** Where overloads could not be told apart; `target` is then absent. */
  readonly candidates?: readonly SymbolId[];
  /** The specifier of a script's import from outside the estate, or `global`. */
  readonly library?: string;
  /** Written or inferred. */
  readonly typeArgs?: readonly TypeRef[];
  /** The static type of a field, property or variable. */
  readonly type?: TypeRef;
}

/**
 * A call to an extension method of the estate has its receiver as first argument; one to a library's keeps it in `on`.
 * A base constructor call is the name `constructor` on `base`, and `: this(...)` the same on `this`.
 * A tagged template is a call with one `concat` argument.
 */
export interface CallExpr extends Arguments {
  readonly kind: "call";
  readonly callee: Expr;
  /** The static type of the result. */
  readonly type?: TypeRef;
}

export interface NewExpr extends Arguments, Position {
  readonly kind: "new";
  readonly type: TypeRef;
  /** The constructor, where one is declared or inherited. */
  readonly target?: SymbolId;
  /** An `object` or `array` initialiser. */
  readonly init?: Expr;
}

/** A function that is no symbol of its own. An expression body is wrapped in `return`. */
export interface FunctionExpr extends Position {
  readonly kind: "function";
  readonly parameters: readonly Parameter[];
  readonly body: Expr;
  readonly end: Position;
}

/** A local or parameter. Slots are unique within a file, so that closures need no scope chain. */
export interface LocalExpr {
  readonly kind: "local";
  readonly name: string;
  readonly slot: number;
  readonly type?: TypeRef;
}

/** A JSX or markup tag: a `name` for a component, a string `literal` for plain HTML. */
export interface ElementExpr extends Position {
  readonly kind: "element";
  readonly tag: Expr;
  readonly attributes: readonly Property[];
  readonly children: readonly Expr[];
}

/** Declarations with a value are assignments too, and destructuring is one assignment for each name. */
export interface AssignExpr {
  readonly kind: "assign";
  readonly to: Expr;
  readonly value: Expr;
  /** `+=` */
  readonly append?: true;
}

/** A statement or a conditional expression. A `switch` is a chain of these; see switch-chain.ts. */
export interface IfExpr {
  readonly kind: "if";
  readonly test: Expr;
  readonly whenTrue: Expr;
  readonly whenFalse?: Expr;
}

export type Expr =
  | NameExpr
  | CallExpr
  | NewExpr
  | FunctionExpr
  | LocalExpr
  | ElementExpr
  | AssignExpr
  | IfExpr
  /** `undefined` is null, and `nameof(x)` its string. */
  | { readonly kind: "literal"; readonly value: string | number | boolean | null }
  /** Interpolation and `+`. */
  | { readonly kind: "concat"; readonly parts: readonly Expr[] }
  | { readonly kind: "this" }
  | { readonly kind: "base" }
  /** `typeof(T)` */
  | { readonly kind: "type"; readonly type: TypeRef }
  | { readonly kind: "object"; readonly properties: readonly Property[] }
  | { readonly kind: "array"; readonly items: readonly Expr[] }
  /** A spread among arguments or array items. */
  | { readonly kind: "spread"; readonly value: Expr }
  /** Without a key, any element: the value of a `foreach` variable. */
  | { readonly kind: "index"; readonly on: Expr; readonly key?: Expr }
  | {
      readonly kind: "operator";
      readonly operator: "==" | "!=" | "!" | "&&" | "||" | "??";
      readonly operands: readonly Expr[];
    }
  /** `optional` marks what may not run: a loop's body, a `catch`. */
  | { readonly kind: "block"; readonly items: readonly Expr[]; readonly optional?: true }
  | { readonly kind: "return"; readonly value?: Expr }
  | { readonly kind: "throw"; readonly value?: Expr }
  /** Anything else: its value is unknown, and its parts still run. */
  | { readonly kind: "other"; readonly items: readonly Expr[] };
