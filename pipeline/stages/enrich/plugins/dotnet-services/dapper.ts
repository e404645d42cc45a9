import { parseSqlName } from "../../../../text/sql/parse-sql-name.ts";
import { type Call, type Effect, type Plugin, typeNamesOf, type Value } from "../../plugin.ts";
import { genericSql, type SendSql } from "./by-type/generic-sql.ts";
import { tablesByType } from "./by-type/tables-by-type.ts";

const METHODS = [
  "Query",
  "QueryFirst",
  "QueryFirstOrDefault",
  "QuerySingle",
  "QuerySingleOrDefault",
  "QueryMultiple",
  "QueryUnbuffered",
  "Execute",
  "ExecuteScalar",
  "ExecuteReader",
].flatMap((name) => [name, `${name}Async`]);

export const dapper: Plugin = {
  name: "dapper",
  declare: (code) =>
    tablesByType(code)
      .listed()
      .map(({ table, holder, at }) => ({ kind: "table", name: parseSqlName(table) ?? { name: table }, holder, at })),
  sinks(code) {
    const send = genericSql(code);
    return [{ names: METHODS, read: (call) => read(call, send) }];
  },
};

function read(call: Call, send: SendSql): Effect[] {
  if (call.target || call.argCount === 0 || !call.holder.file.isDotnet) return [];
  const types = typeNamesOf(call);
  const isStatic = types.includes("SqlMapper");
  // A connection that a library returns has no known type, so there the project's packages have to speak for it.
  const isConnection = types.length > 0 ? types.some((name) => name.endsWith("Connection")) : usesDapper(call);
  return isStatic || isConnection ? send(commandText(call.arg(isStatic ? 1 : 0, "sql")), call) : [];
}

function usesDapper({ holder }: Call): boolean {
  return /^\s*using\s+Dapper\s*;/m.test(holder.file.source.text) || holder.file.project.packages.includes("Dapper");
}

function commandText(argument: Value): Value {
  return argument.flatMap((atom) =>
    atom.kind === "library" && atom.name === "CommandDefinition" && atom.call
      ? atom.call.arg(0, "commandText")
      : [atom],
  );
}
