import { z } from "zod";

/** What throughline's own extractors read. */
const NativeLanguage = z.enum([
  "csharp",
  "razor",
  "typescript",
  "javascript",
  "html",
  "vue",
  "svelte",
  "sql",
  "prisma",
]);

/** The others enter a graph only through an import. */
export const Language = z.enum([
  ...NativeLanguage.options,
  "astro",
  "c",
  "clojure",
  "cobol",
  "coffeescript",
  "cpp",
  "csharp-script",
  "dart",
  "elixir",
  "erlang",
  "fsharp",
  "go",
  "groovy",
  "haskell",
  "java",
  "kotlin",
  "lua",
  "objective-c",
  "perl",
  "php",
  "plsql",
  "powershell",
  "python",
  "ruby",
  "rust",
  "scala",
  "shell",
  "swift",
  "visual-basic",
  "web-forms",
  "xaml",
  "julia",
  "r",
  "zig",
  "openapi",
  "other",
]);
export type Language = z.infer<typeof Language>;

const NATIVE_LANGUAGES: ReadonlySet<Language | null> = new Set(NativeLanguage.options);

export function isNativeLanguage(language: Language | null): boolean {
  return NATIVE_LANGUAGES.has(language);
}

/** Those that the TypeScript compiler binds. */
export function isScriptLanguage(language: Language | null): boolean {
  return language === "typescript" || language === "javascript" || language === "vue" || language === "svelte";
}

/** `config` files (projects, manifests, settings) inform the analysis, and their text is never stored. */
export const FileRole = z.enum(["source", "test", "generated", "vendored", "minified", "config"]);
export type FileRole = z.infer<typeof FileRole>;

/** A `document` is a node with a table of its own, and never a row of `symbols`. */
export const SymbolKind = z.enum([
  "file",
  "namespace",
  "class",
  "interface",
  "struct",
  "enum",
  "delegate",
  "type_alias",
  "component",
  "template",
  "function",
  "method",
  "constructor",
  "property",
  "field",
  "event",
  "variable",
  "enum_member",
  "screen",
  "route",
  "procedure",
  "sql_function",
  "sql_type",
  "table",
  "column",
  "view",
  "trigger",
  "synonym",
  "document",
]);
export type SymbolKind = z.infer<typeof SymbolKind>;

/** Every edge points from the dependent to what it depends on. */
export const Relation = z.enum([
  "calls",
  "constructs",
  "references",
  "inherits",
  "implements",
  "overrides",
  "dispatches",
  "renders",
  "requests",
  "handled_by",
  "executes",
  "reads",
  "writes",
  "triggers",
  "foreign_key",
]);
export type Relation = z.infer<typeof Relation>;

/** From a document to code. */
export const DocumentRelation = z.enum(["governs", "motivates"]);

/**
 * Links that are no use of their target. They have a table of their own, so that nothing walks, lays out or counts
 * them by accident. `covered_by` points from code to a test.
 */
export const SideRelation = z.enum(["name_match", "covered_by", ...DocumentRelation.options]);
export type SideRelation = z.infer<typeof SideRelation>;

/** Strongest first. */
export const Confidence = z.enum(["exact", "inferred", "possible"]);
export type Confidence = z.infer<typeof Confidence>;

export const Visibility = z.enum(["public", "internal", "protected", "private"]);
export type Visibility = z.infer<typeof Visibility>;

const TYPE_KINDS: ReadonlySet<SymbolKind> = new Set([
  "class",
  "interface",
  "struct",
  "enum",
  "delegate",
  "type_alias",
  "component",
]);

export function isTypeKind(kind: SymbolKind): boolean {
  return TYPE_KINDS.has(kind);
}

export function weakest(a: Confidence, b: Confidence): Confidence {
  return Confidence.options.indexOf(a) > Confidence.options.indexOf(b) ? a : b;
}
