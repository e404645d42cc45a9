import { parseSqlName } from "../../../../text/sql/parse-sql-name.ts";
import { type Atom, type Call, type Code, type Effect, type Plugin, typeNamesOf } from "../../plugin.ts";
import { dapperArguments } from "./arguments/dapper-arguments.ts";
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
    return [{ names: METHODS, read: (call) => read(call, send, code) }];
  },
};

function read(call: Call, send: SendSql, code: Code): Effect[] {
  if (call.target || call.argCount === 0 || !call.holder.file.isDotnet) return [];
  const types = typeNamesOf(call);
  const isStatic = types.includes("SqlMapper");
  // A connection that a library returns has no known type, so there the project's packages have to speak for it.
  const isConnection = types.length > 0 ? types.some((name) => name.endsWith("Connection")) : usesDapper(call);
  if (!isStatic && !isConnection) return [];
  const first = isStatic ? 1 : 0;
  const argument = call.arg(first, "sql");
  const definitions = argument.flatMap((atom) => definitionOf(atom) ?? []);
  const text = argument.flatMap((atom) => definitionOf(atom)?.arg(0, "commandText") ?? [atom]);
  return send(text, call, () => {
    const [definition] = definitions;
    if (definition) return argument.length === 1 ? dapperArguments(definition, 1, "parameters", code) : undefined;
    // A query over several types takes them, or the function that joins them, before its parameters.
    const hasTypes = call.arg(first + 1, "types").some(({ kind }) => kind === "array");
    const skipped = call.name.startsWith("Query") && hasTypes ? 2 : call.typeArgs.length > 1 ? 1 : 0;
    return dapperArguments(call, first + 1 + skipped, "param", code);
  });
}

function usesDapper({ holder }: Call): boolean {
  return /^\s*using\s+Dapper\s*;/m.test(holder.file.source.text) || holder.file.project.packages.includes("Dapper");
}

function definitionOf(atom: Atom): Call | undefined {
  return atom.kind === "library" && atom.name === "CommandDefinition" ? atom.call : undefined;
}
