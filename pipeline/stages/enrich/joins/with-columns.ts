import type { Project } from "../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { SqlName } from "../../../../schemas/sql-facts.ts";
import { bindTables } from "../../../text/sql/columns/bind-tables.ts";
import { scanColumns } from "../../../text/sql/columns/scan-columns.ts";
import { splitStatements } from "../../../text/sql/split-statements.ts";
import { tokenize } from "../../../text/sql/tokenize.ts";
import type { Outcome } from "./outcome.ts";
import type { SqlCatalogue } from "./sql-catalogue.ts";

/** Gives each edge of inline SQL the columns that are first looked for in its target. */
export function withColumns(
  outcomes: readonly Outcome[],
  sql: string,
  catalogue: SqlCatalogue,
  from: Project,
): Outcome[] {
  const { mentions } = scanColumns(splitStatements(tokenize(sql, "any").tokens));
  function find(name: SqlName): SymbolId | undefined {
    const [found, ...others] = catalogue.find(name, "reads", from);
    return others.length === 0 ? found?.id : undefined;
  }
  const bound = mentions.map((mention) => ({ ...mention, ...bindTables(mention, find) }));
  return outcomes.map((outcome) => ({
    ...outcome,
    edges: outcome.edges.map((edge) => ({
      ...edge,
      mentions: bound.filter(({ tables }) => tables[0] === edge.target),
    })),
  }));
}
