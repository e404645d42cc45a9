import { copy, type Cursor, endOf, glue, type Section } from "./cursor.ts";

const COMPONENTS = "global::Microsoft.AspNetCore.Components";

/** Where each directive's argument goes, and the C# around it. */
const FORMS: ReadonlyMap<string, readonly [Section, string, string]> = new Map([
  ["using", ["usings", "using ", ";\n"]],
  ["namespace", ["namespace", "namespace ", ";\n"]],
  ["page", ["attributes", `[${COMPONENTS}.Route(`, ")]\n"]],
  ["layout", ["attributes", `[${COMPONENTS}.Layout(typeof(`, "))]\n"]],
  ["attribute", ["attributes", "", "\n"]],
  ["inherits", ["bases", "", ""]],
  ["implements", ["bases", "", ""]],
  ["model", ["bases", "global::Microsoft.AspNetCore.Mvc.Razor.RazorPage<", ">"]],
  ["typeparam", ["typeParameters", "", ""]],
  ["inject", ["members", "protected ", " { get; set; }\n"]],
]);
const IGNORED = new Set(["addTagHelper", "removeTagHelper", "tagHelperPrefix", "rendermode", "preservewhitespace"]);

/** The cursor is just past `@`. Reads the line and returns true where `word` starts a directive. */
export function scanDirective(cursor: Cursor, word: string): boolean {
  const { text, at, out } = cursor;
  const form = FORMS.get(word);
  if (!form && !IGNORED.has(word)) return false;
  const lineEnd = endOf(text, "\n", at);
  const rest = text.slice(at + word.length, lineEnd).replace(/(@\*|\s\/\/).*/s, "");
  const isAlone = text.slice(text.lastIndexOf("\n", at - 1) + 1, at - 1).trim() === "";
  const argument = rest.trim().replace(/;$/, "");
  if (!isAlone || /^\S/.test(rest) || argument.startsWith("(") || (argument === "" && word !== "page")) return false;
  cursor.at = at + word.length + rest.length;
  if (!form) return true;

  const [section, before, behind] = form;
  const start = at + word.length + rest.indexOf(argument);
  const where = section === "typeParameters" ? argument.search(/\swhere\s/) : -1;
  cursor.out = cursor.sections[section];
  if ((section === "bases" || section === "typeParameters") && cursor.out.length > 0) glue(cursor, ", ", at);
  glue(cursor, before, at);
  copy(cursor, start, start + (where < 0 ? argument.length : where));
  glue(cursor, behind, at);
  cursor.out = cursor.sections.constraints;
  if (where >= 0) copy(cursor, start + where, start + argument.length);
  cursor.out = out;
  return true;
}
