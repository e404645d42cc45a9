import { matchAt } from "../../../text/match-at.ts";
import { checkDepth, copyTo, type Cursor, endOf, glue } from "./cursor.ts";
import { scanDirective } from "./scan-directive.ts";
import { IDENTIFIER, skipBrackets, skipExpression, skipLiteral } from "./skip-code.ts";

/** Stands for an expression whose value goes on the page. */
export const SHOW = "__show";

const SPACE = /(?:\s|@\*[^]*?\*@|\/\/.*)*/y;
const STATEMENT = /(?:(?:await\s+)?(?:if|for|foreach|while|switch|lock|using)\s*(?=\()|(?:do|try)\s*(?=\{))/y;
const CONTINUATION = /(?:else\s+if\s*(?=\()|(?:catch|when)\s*(?=[({])|(?:else|finally)\s*(?=\{))/y;

/** The cursor is at an `@` that starts code. */
export function scanTransition(cursor: Cursor): void {
  const { text, out } = cursor;
  if (text[cursor.at + 1] === "*") return void (cursor.at = endOf(text, "*@", cursor.at + 2));
  const start = ++cursor.at;
  const word = matchAt(text, IDENTIFIER, start);
  const header = matchAt(text, /(?:code|functions)\s*\{|helper\s+(?=\w+\s*\()/y, start);
  const section = matchAt(text, /section\s+\w+\s*\{/y, start);
  if (text[start] === "{") {
    cursor.at++;
    scanBlockBody(cursor);
  } else if (header) {
    cursor.at += header.length;
    cursor.out = cursor.sections.members;
    if (word !== "helper") scanBlockBody(cursor);
    else {
      glue(cursor, "public void ");
      scanStatement(cursor, matchAt(text, IDENTIFIER, cursor.at));
    }
    cursor.out = out;
  } else if (matchAt(text, STATEMENT, start)) scanStatement(cursor, matchAt(text, STATEMENT, start));
  else if (section) cursor.at += section.length;
  else if (!scanDirective(cursor, word)) showExpression(cursor);
}

function showExpression(cursor: Cursor): void {
  const end = skipExpression(cursor.text, cursor.at);
  if (end === cursor.at) return;
  glue(cursor, `${SHOW}(`);
  copyTo(cursor, end);
  glue(cursor, ");\n");
}

/** A control statement with its `else`, `catch` and the like. */
function scanStatement(cursor: Cursor, first: string): void {
  const { text } = cursor;
  const ahead = (): number => cursor.at + matchAt(text, SPACE, cursor.at).length;
  for (let keyword = first; keyword; keyword = matchAt(text, CONTINUATION, ahead())) {
    cursor.at = ahead();
    copyTo(cursor, cursor.at + keyword.length);
    if (text[ahead()] === "(") copyTo(cursor, skipBrackets(text, ahead()));
    if (text[ahead()] !== "{") continue;
    cursor.at = ahead();
    copyTo(cursor, cursor.at + 1);
    scanBlockBody(cursor);
    glue(cursor, "} ");
  }
  const condition = first.startsWith("do") ? matchAt(text, /while\s*(?=\()/y, ahead()) : "";
  if (!condition) return;
  copyTo(cursor, skipBrackets(text, ahead() + condition.length));
  glue(cursor, ";");
}

/** Copies C# up to the brace that closes the block, and moves past it. Markup may stand wherever a statement may. */
function scanBlockBody(cursor: Cursor): void {
  const { text } = cursor;
  checkDepth(++cursor.depth);
  let depth = 0;
  let isStatementStart = true;
  let index = cursor.at;
  while (index < text.length && (depth > 0 || text[index] !== "}")) {
    const [char, next] = [text.charAt(index), text.charAt(index + 1)];
    const literalEnd = "\"'/$@".includes(char) ? skipLiteral(text, index) : index;
    const isTag = isStatementStart && char === "<" && /[\p{L}!]/u.test(next);
    if (literalEnd > index) {
      isStatementStart &&= char === "/";
      index = literalEnd;
    } else if (isTag || (char === "@" && ("*:<".includes(next) || isStatementStart))) {
      copyTo(cursor, index);
      scanEmbedded(cursor);
      index = cursor.at;
    } else {
      if (char === "{") depth++;
      if (char === "}") depth--;
      if (/\S/.test(char)) isStatementStart = "{};:".includes(char);
      index++;
    }
  }
  copyTo(cursor, index);
  glue(cursor, "\n");
  cursor.at = Math.min(index + 1, text.length);
  cursor.depth--;
}

function scanEmbedded(cursor: Cursor): void {
  const opening = cursor.text.slice(cursor.at, cursor.at + 2);
  if (opening === "@:") {
    cursor.at += 2;
    cursor.markup(cursor, "line");
  } else if (opening === "@<") {
    cursor.at++;
    glue(cursor, "item => {");
    cursor.markup(cursor, "element");
    glue(cursor, "}");
  } else if (opening.startsWith("@")) scanTransition(cursor);
  else cursor.markup(cursor, "element");
}
