import pluralize from "pluralize";
import type { SqlName } from "../../../../../../schemas/sql-facts.ts";
import { parseSqlName } from "../../../../../text/sql/parse-sql-name.ts";
import { type Code, type CodeSymbol, memoize, partsOf } from "../../../plugin.ts";
import { expressionParents } from "../expression-parents.ts";
import { tableAttribute } from "../table-attribute.ts";

interface TablesByType {
  /** From `[Table]`, or from a dictionary of the estate's own from types to table names. */
  stated(entity: CodeSymbol): SqlName | undefined;
  /** The declared table that has the class's name, or its plural. */
  namesake(entity: CodeSymbol): SqlName | undefined;
}

export function tablesByType(code: Code): TablesByType {
  const listed = memoize(listedTables);
  const declared = memoize(
    ({ symbols }: Code) =>
      new Set(symbols.all.filter(({ kind }) => kind === "table").map(({ name }) => name.toLowerCase())),
  );
  return {
    stated(entity) {
      const { name, schema } = tableAttribute(entity, code) ?? {};
      const written = name === undefined ? listed(code).get(entity.id) : name;
      const parsed = written === undefined ? undefined : (parseSqlName(written) ?? { name: written });
      return parsed && { ...parsed, schema: parsed.schema ?? schema };
    },
    namesake(entity) {
      const name = [entity.name, pluralize(entity.name)].find((it) => declared(code).has(it.toLowerCase()));
      return name === undefined ? undefined : { name };
    },
  };
}

function listedTables(code: Code): Map<string | undefined, string> {
  const tables = new Map<string | undefined, string>();
  for (const holder of code.symbols.all) {
    const [key, value] = holder.type?.args ?? [];
    if (
      key?.name !== "Type" ||
      value?.name.toLowerCase() !== "string" ||
      holder.file.isTest ||
      !/table/i.test(holder.qualifiedName)
    )
      continue;
    const parents = expressionParents(holder);
    for (const [expr, parent] of parents) {
      if (expr.kind !== "type" || !parent) continue;
      const entry = [parent, parents.get(parent)].flatMap((it) => (it ? partsOf(it) : []));
      const name = entry.find((it) => it?.kind === "literal");
      if (name?.kind === "literal" && typeof name.value === "string") tables.set(expr.type.symbol, name.value);
    }
  }
  return tables;
}
