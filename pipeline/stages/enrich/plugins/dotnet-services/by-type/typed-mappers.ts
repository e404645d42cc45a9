import type { TypeRef } from "../../../../../../schemas/expression.ts";
import type { SqlName } from "../../../../../../schemas/sql-facts.ts";
import type { Call, Code, CodeSymbol, Effect, Fact, Plugin } from "../../../plugin.ts";
import { argumentsOf, elementOf, isLibraryCall, libraryCalls, staticType, typeAt, withAsync } from "../static-types.ts";
import { tablesByType } from "./tables-by-type.ts";

/** A library that writes the SQL for one class's table. */
interface Mapper {
  readonly name: string;
  readonly namespace: RegExp;
  readonly receiver: RegExp;
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly byConvention: (entity: CodeSymbol) => string;
}

export const dapperContrib = typedMapper({
  name: "dapper_contrib",
  namespace: /\busing\s+Dapper\.Contrib\b/,
  receiver: /Connection$/,
  reads: withAsync("Get", "GetAll"),
  writes: withAsync("Insert", "Update", "Delete", "DeleteAll"),
  byConvention: ({ name, kind }) => `${kind === "interface" ? name.replace(/^I/, "") : name}s`,
});

export const linqToDb = typedMapper({
  name: "linq_to_db",
  namespace: /\busing\s+LinqToDB\b/,
  receiver: /^(DataConnection|I?DataContext)$/,
  reads: ["GetTable"],
  writes: withAsync(
    "Insert",
    "InsertWithIdentity",
    "InsertWithInt32Identity",
    "InsertWithInt64Identity",
    "InsertOrReplace",
    "Update",
    "Delete",
  ),
  byConvention: ({ name }) => name,
});

function typedMapper({ name, namespace, receiver, reads, writes, byConvention }: Mapper): Plugin {
  const callsIn = (code: Code): Call[] =>
    libraryCalls(code, ...reads, ...writes).filter(
      (call) => isLibraryCall(call, receiver, code) && namespace.test(call.holder.file.source.text),
    );

  function naming(code: Code): (entity: CodeSymbol) => SqlName {
    const tables = tablesByType(code);
    return (entity) => tables.stated(entity) ?? { name: byConvention(entity) };
  }

  return {
    name,
    declare(code) {
      const tableOf = naming(code);
      return callsIn(code)
        .flatMap((call) => code.contexts(call, (seen) => entityAt(seen)?.parameter === true))
        .flatMap((call) => code.symbols.get(entityAt(call)?.symbol) ?? [])
        .map((entity): Fact => ({ kind: "table", name: tableOf(entity), holder: entity, at: entity }));
    },
    sinks(code) {
      const tableOf = naming(code);
      function read(call: Call): Effect[] {
        const type = entityAt(call);
        const entity = code.symbols.get(type?.symbol);
        if (!entity)
          return [
            {
              kind: "unknown",
              open: type?.parameter === true,
              gap: { kind: "data", name: type?.name || call.name, reason: "entity_not_known" },
            },
          ];
        const action = writes.includes(call.name) ? "writes" : "reads";
        return [{ kind: "table", name: tableOf(entity), action, confidence: "inferred", mappedBy: entity }];
      }
      return [{ at: callsIn(code), read }];
    },
  };
}

function entityAt(call: Call): TypeRef | undefined {
  const type = call.typeArgs[0] ?? typeAt(staticType(argumentsOf(call)[0]), call);
  return elementOf(type) ?? type;
}
