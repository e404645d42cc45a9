import type { SqlObjectKind } from "../../../../schemas/sql-facts.ts";
import { keyAt, words } from "../../../text/sql/read-tokens.ts";
import type { Statement } from "../../../text/sql/split-statements.ts";
import { readHeader, startsModule } from "./read-header.ts";

const NOT_BLOCKS = words("TRAN TRANSACTION DISTRIBUTED DIALOG CONVERSATION");

export interface ModuleEnd {
  /** The index of the first statement after the body. */
  readonly end: number;
  /** The line of a BEGIN that has no END. */
  readonly unclosedLine?: number;
}

/**
 * The server gives a body the rest of its batch. Scripts without GO are split by the tool that runs them, so there a
 * body also ends where the next definition plainly begins.
 */
export function moduleEnd(statements: readonly Statement[], start: number, kind: SqlObjectKind): ModuleEnd {
  if (kind === "view") {
    const hasQuery = statements[start - 1]?.at(-1)?.key === "AS" && /^(SELECT|WITH)$/.test(verbAt(statements, start));
    return { end: hasQuery ? start + 1 : start };
  }
  const blocks: number[] = [];
  const isBlock = verbAt(statements, start) === "BEGIN" && keyAt(statements[start] ?? [], 1) !== "TRY";
  let blockEnd: number | undefined;
  let nextTable: number | undefined;
  for (let at = start; ; at++) {
    const statement = statements[at];
    const verb = verbAt(statements, at);
    if (!statement || verb === "GO") {
      const followsObject = !statement && statements.slice(0, start - 1).some(isDefinition);
      return { end: followsObject ? (nextTable ?? at) : at, unclosedLine: blocks.at(-1) };
    }
    const header = readHeader(statement);
    if (startsModule(header)) return { end: blockEnd ?? nextTable ?? at, unclosedLine: blocks.at(-1) };
    if (header?.verb === "CREATE" && blocks.length === 0) {
      if (blockEnd !== undefined) return { end: blockEnd };
      nextTable ??= at;
    }
    if (NOT_BLOCKS.has(keyAt(statement, 1))) continue;
    if (verb === "BEGIN") blocks.push(statement[0]?.line ?? 1);
    if (verb === "END" && blocks.pop() !== undefined && blocks.length === 0 && isBlock) blockEnd ??= at + 1;
  }
}

function isDefinition(statement: Statement): boolean {
  return readHeader(statement)?.verb === "CREATE";
}

function verbAt(statements: readonly Statement[], at: number): string {
  return statements[at]?.[0]?.key ?? "";
}
