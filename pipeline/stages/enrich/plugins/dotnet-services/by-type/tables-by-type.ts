import pluralize from "pluralize";
import type { SqlName } from "../../../../../../schemas/sql-facts.ts";
import { parseSqlName } from "../../../../../text/sql/parse-sql-name.ts";
import { type Code, type CodeSymbol, memoize, partsOf, type Place, stringsOf } from "../../../plugin.ts";
import { expressionParents } from "../expression-parents.ts";
import { tableAttribute } from "../table-attribute.ts";

interface Listed extends Place {
  readonly entity: string | undefined;
  readonly table: string;
}

interface TablesByType {
  /** The entries of the estate's own mappings from types to table names. */
  listed(): readonly Listed[];
  /** From `[Table]`, or from the estate's own mapping. */
  stated(entity: CodeSymbol): SqlName | undefined;
  /** The declared table that has the class's name, or its plural. */
  namesake(entity: CodeSymbol): SqlName | undefined;
}

export function tablesByType(code: Code): TablesByType {
  const listed = memoize((all: Code) => [...inDictionaries(all), ...inRegistrations(all)]);
  const declared = memoize(
    ({ symbols }: Code) =>
      new Set(symbols.all.filter(({ kind }) => kind === "table").map(({ name }) => name.toLowerCase())),
  );
  return {
    listed: () => listed(code),
    stated(entity) {
      const { name, schema } = tableAttribute(entity, code) ?? {};
      const written = name === undefined ? listed(code).find((it) => it.entity === entity.id)?.table : name;
      const parsed = written === undefined ? undefined : (parseSqlName(written) ?? { name: written });
      return parsed && { ...parsed, schema: parsed.schema ?? schema };
    },
    namesake(entity) {
      const name = [entity.name, pluralize(entity.name)].find((it) => declared(code).has(it.toLowerCase()));
      return name === undefined ? undefined : { name };
    },
  };
}

/** Calls such as `Entity<Order>("Orders")` to a method of the estate that takes a type and a table's name. */
function inRegistrations(code: Code): Listed[] {
  const methods = code.symbols.all.filter(
    (it) => it.parameters && it.file.isDotnet && /Map|Regist/.test(it.qualifiedName),
  );
  return methods.flatMap((method) => {
    const index = method.parameters?.findIndex(({ name }) => /^table(Name)?$/i.test(name)) ?? -1;
    if (index < 0) return [];
    return code
      .calls(method.name)
      .filter(({ target }) => target === method)
      .flatMap((call) => {
        const entity =
          call.typeArgs[0]?.symbol ?? call.arg(0).flatMap((it) => (it.kind === "type" ? it.type.symbol : []))[0];
        const tables = entity ? stringsOf(call.arg(index, method.parameters?.[index]?.name)) : [];
        return tables.map((table) => ({ entity, table, holder: call.holder, at: call.at }));
      });
  });
}

function inDictionaries(code: Code): Listed[] {
  const tables: Listed[] = [];
  for (const holder of code.symbols.all) {
    if (!holder.type?.args) continue;
    const [key, value] = holder.type.args;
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
      if (name?.kind === "literal" && typeof name.value === "string")
        tables.push({ entity: expr.type.symbol, table: name.value, holder, at: holder });
    }
  }
  return tables;
}
