import { isIdentifier, keyAt, skipGroup, splitAt } from "../read-tokens.ts";
import { HOLE, type Token } from "../tokenize.ts";
import { type ColumnScope, joinShapes, type Shape, shapeLabelled, UNKNOWN_ROWS } from "./column-scope.ts";
import { endsOperand, readExpression, type ReadQuery } from "./read-expression.ts";

/** Reads what follows SELECT, and gives the rows that it makes. */
export function readSelectList(tokens: readonly Token[], scope: ColumnScope, readQuery: ReadQuery): Shape {
  const items = splitAt(withoutTop(tokens), ",").map((item): Shape => {
    const [first, last] = [item[0], item.at(-1)];
    if (last?.key === "*") {
      const qualifier = item.at(-3);
      if (!qualifier) return joinShapes(scope.sources.map(({ shape }) => shape));
      return shapeLabelled(qualifier.text, scope) ?? UNKNOWN_ROWS;
    }
    const isNamedFirst = keyAt(item, 1) === "=" && (first?.kind === "string" || isIdentifier(first));
    readExpression(isNamedFirst ? item.slice(2) : item, scope, readQuery);
    const before = item.at(-2);
    const isNamedLast = !before || before.key === "." || before.key === "AS" || endsOperand(before);
    const name = isNamedFirst ? first : isNamedLast ? last : undefined;
    return { names: name ? [name.text.toLowerCase()] : [], tables: [], open: name?.text.includes(HOLE) ?? false };
  });
  return joinShapes(items);
}

/** Without `DISTINCT` and `TOP (n) PERCENT WITH TIES`. */
export function withoutTop(tokens: readonly Token[]): readonly Token[] {
  let at = /^(ALL|DISTINCT)$/.test(keyAt(tokens, 0)) ? 1 : 0;
  if (keyAt(tokens, at) !== "TOP") return tokens.slice(at);
  at = Math.max(skipGroup(tokens, at + 1), at + 2);
  while (/^(PERCENT|WITH|TIES)$/.test(keyAt(tokens, at))) at++;
  return tokens.slice(at);
}
