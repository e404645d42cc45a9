import { refractor } from "refractor/core";
import csharp from "refractor/csharp";
import cshtml from "refractor/cshtml";
import go from "refractor/go";
import java from "refractor/java";
import python from "refractor/python";
import rust from "refractor/rust";
import sql from "refractor/sql";
import tsx from "refractor/tsx";
import type { Language } from "../../../schemas/vocabulary.ts";
import type { SourceText } from "./read-source.ts";

export type Tone = "comment" | "keyword" | "string" | "number" | "type" | "call" | "variable";

export interface Token {
  readonly text: string;
  readonly tone?: Tone;
}

type Tree = ReturnType<typeof refractor.highlight>["children"];

for (const grammar of [csharp, cshtml, go, java, python, rust, sql, tsx]) refractor.register(grammar);

// The SQL grammar is closest to MySQL, where `#` starts a comment and a backslash escapes a quote.
refractor.languages["tsql"] = {
  comment: { pattern: /\/\*[\s\S]*?\*\/|--.*/, greedy: true },
  string: { pattern: /(?:\bN)?'(?:''|[^'])*'/, greedy: true },
  identifier: { pattern: /\[(?:\]\]|[^\]\n])*\]|"[^"\n]*"|##?\w+/, greedy: true },
  variable: /@@?\w+/,
  keyword:
    /\b(?:APPLY|CATCH|GO|NOCOUNT|NVARCHAR|OUTPUT|READONLY|THROW|TRY|UNIQUEIDENTIFIER|DATETIME2|AND|OR|NOT|IN|IS|LIKE|BETWEEN)\b/i,
  ...Object.fromEntries(
    Object.entries(refractor.languages["sql"] ?? {}).flatMap(([name, rule]) =>
      ["function", "keyword", "boolean", "number"].includes(name)
        ? [[name === "keyword" ? "builtin" : name, rule]]
        : [],
    ),
  ),
};

const GRAMMARS: { readonly [Name in Language]?: string } = {
  csharp: "csharp",
  razor: "cshtml",
  typescript: "typescript",
  javascript: "jsx",
  html: "markup",
  vue: "markup",
  svelte: "markup",
  sql: "tsql",
  prisma: "typescript",
  go: "go",
  java: "java",
  python: "python",
  rust: "rust",
};

const TONES: Readonly<Record<Tone, readonly string[]>> = {
  comment: ["comment", "doctype", "prolog"],
  keyword: ["keyword", "builtin", "boolean", "tag"],
  string: ["string", "char", "regex", "attr-value", "template-punctuation"],
  number: ["number"],
  type: ["class-name", "attr-name"],
  call: ["function"],
  variable: ["variable"],
};
const TONE_OF = new Map(
  (["comment", "keyword", "string", "number", "type", "call", "variable"] as const).flatMap((tone) =>
    TONES[tone].map((name) => [name, tone] as const),
  ),
);

/** Code inside a string or a tag starts afresh. */
const PLAIN: ReadonlySet<string> = new Set(["interpolation", "script", "csharp", "punctuation"]);

/** The tokens of each line. Joined, they are exactly its text. */
export function highlight({ path, language, lines }: SourceText): Token[][] {
  const tokens: Token[][] = [[]];
  function visit(tree: Tree, tone: Tone | undefined): void {
    for (const node of tree) {
      if (node.type === "element") {
        const names = [node.properties["className"]].flat().map(String);
        const own = names.map((name) => TONE_OF.get(name)).find(Boolean);
        visit(node.children, own ?? (names.some((name) => PLAIN.has(name)) ? undefined : tone));
      } else if (node.type === "text") {
        node.value.split("\n").forEach((text, index) => {
          if (index > 0) tokens.push([]);
          if (text !== "") tokens.at(-1)?.push({ text, tone });
        });
      }
    }
  }
  visit(
    refractor.highlight(lines.join("\n"), path.endsWith(".tsx") ? "tsx" : (GRAMMARS[language] ?? "plain")).children,
    undefined,
  );
  return tokens;
}
