import { keyAt, skipGroup, words } from "../read-tokens.ts";
import type { Token } from "../tokenize.ts";

/** The words that may start one. */
const CLAUSES = words(`
  SELECT INSERT UPDATE DELETE MERGE INTO SET OUTPUT RETURNING FROM USING WHERE HAVING VALUES FOR OPTION LIMIT OFFSET
  FETCH WINDOW UNION EXCEPT INTERSECT GROUP ORDER WHEN ON`);

export interface Clause {
  /** Empty for what stands before the first keyword. */
  readonly keyword: string;
  readonly tokens: readonly Token[];
}

/** Cuts a query at the keywords that stand outside parentheses. */
export function splitClauses(tokens: readonly Token[]): Clause[] {
  const clauses: Clause[] = [];
  let keyword = "";
  let start = 0;
  for (let at = 0; at < tokens.length; at = Math.max(at + 1, skipGroup(tokens, at))) {
    if (!startsClause(tokens, at, keyword)) continue;
    if (at > 0) clauses.push({ keyword, tokens: tokens.slice(start, at) });
    keyword = keyAt(tokens, at);
    start = at + (keyAt(tokens, at + 1) === "BY" ? 2 : 1);
  }
  return [...clauses, { keyword, tokens: tokens.slice(start) }];
}

function startsClause(tokens: readonly Token[], at: number, current: string): boolean {
  const key = keyAt(tokens, at);
  if (!CLAUSES.has(key)) return false;
  const before = keyAt(tokens, at - 1);
  const after = keyAt(tokens, at + 1);
  if (key === "GROUP" || key === "ORDER") return after === "BY";
  if (key === "WHEN") return after === "MATCHED" || keyAt(tokens, at + 2) === "MATCHED";
  if (key === "ON") return after === "CONFLICT" || after === "DUPLICATE";
  if (key === "FROM") return before !== "DISTINCT" && before !== "DELETE";
  if (key === "INTO") return before !== "INSERT" && before !== "MERGE";
  if (key === "USING") return current === "MERGE" || current === "DELETE";
  if (key === "FOR") return after !== "SYSTEM_TIME" && before !== "VALUE";
  // T-SQL does not reserve these, so they are columns wherever an operand is due.
  if (/^(OUTPUT|LIMIT|OFFSET|WINDOW)$/.test(key)) return !/^(SELECT|SET|WHERE|AND|OR|BY|AS|ON|,|=)$/.test(before);
  return true;
}
