import type { ts } from "../compiler.js";
import type { Import } from "../symbols/import-of.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";

/** A type and a value may share a name. */
export type Side = "value" | "type";

export type Meaning =
  | {
      readonly kind: "estate";
      /** Several for a member of a union. */
      readonly symbols: readonly [ScriptSymbol, ...ScriptSymbol[]];
      /** Reached through a property that merely holds it, as in `{ load }`. */
      readonly held?: true;
      /** Where the estate declares a library's types itself. */
      readonly import?: Import;
    }
  | { readonly kind: "local"; readonly declaration: ts.Node }
  /** A member that is no symbol: an object's data, or part of an anonymous type. */
  | { readonly kind: "data"; readonly declaration: ts.Node }
  | { readonly kind: "external"; readonly import?: Import; readonly isUndeclared?: true }
  | { readonly kind: "unresolved"; readonly reason: string };
