import type { SqlArguments } from "../../../schemas/sql-contracts.ts";
import { keyAt, splitAt } from "./read-tokens.ts";
import { HOLE, type Token } from "./tokenize.ts";

/** The arguments that follow a procedure's name, or undefined where the text may hold more than it shows. */
export function readArguments(tokens: readonly Token[]): SqlArguments | undefined {
  if (tokens.at(-1)?.key === ",") return undefined;
  const options = tokens.findIndex(({ key }) => key === "WITH");
  const items = splitAt(options < 0 ? tokens : tokens.slice(0, options), ",");
  // One hole may be a whole list; several in a row are the values of an interpolated string.
  const areValues = items.length > 1 && items.every(isHole);
  const named: string[] = [];
  let positional = 0;
  for (const item of items) {
    const plain = item.filter(({ key }) => key !== "OUT" && key !== "OUTPUT");
    const [first] = plain;
    if (first?.kind === "variable" && keyAt(plain, 1) === "=") {
      const value = plain.slice(2);
      if (first.text.includes(HOLE) || !(isValue(value) || isHole(value))) return undefined;
      named.push(first.text);
    } else if (named.length === 0 && (areValues || isValue(plain))) positional++;
    else return undefined;
  }
  return { positional, named };
}

function isHole(tokens: readonly Token[]): boolean {
  return tokens.length === 1 && tokens[0]?.text === HOLE;
}

/** A constant, a variable, or a driver's placeholder such as `?` or `{0}`. */
function isValue(tokens: readonly Token[]): boolean {
  const [value, ...others] = tokens.filter(({ key }) => !/^[-+{}]$/.test(key));
  if (!value || others.length > 0) return false;
  if (value.kind === "variable") return !value.text.includes(HOLE);
  return value.kind === "string" || value.kind === "number" || /^(NULL|DEFAULT|\?)$/.test(value.key);
}
