import type { TypeRef } from "../../../../../../schemas/expression.ts";
import { type Call, type Code, isOpenValue, itemsOf, type Sink } from "../../../plugin.ts";
import { expressionParents, membersAfter } from "../expression-parents.ts";
import {
  argumentsOf,
  elementOf,
  isLibraryCall,
  libraryCalls,
  staticType,
  typeAt,
  typeOfAtom,
  withAsync,
} from "../static-types.ts";
import type { EntityAccess } from "./entity-access.ts";
import { CONTEXT } from "./entity-model.ts";
import { BULK_WRITES, RAW_QUERIES, WRITES } from "./set-sinks.ts";

const BULK = withAsync("BulkInsert", "BulkUpdate", "BulkDelete", "BulkMerge", "BulkInsertOrUpdate", "BulkCopy");
const RAW_COMMANDS = withAsync("ExecuteSql", "ExecuteSqlRaw", "ExecuteSqlInterpolated", "ExecuteSqlCommand");

/** What is asked of a context itself, or of a whole query. */
export function contextSinks(access: EntityAccess, code: Code): Sink[] {
  const onContext = (...names: string[]): Call[] =>
    libraryCalls(code, ...names).filter((call) => isLibraryCall(call, CONTEXT, code));
  const queries = libraryCalls(code, ...BULK_WRITES).filter((call) => isLibraryCall(call, /DbSet$|Queryable$/, code));
  return [
    {
      at: [...onContext(...WRITES, ...BULK), ...onContext("Entry").filter(changesState)],
      read: (call) => entitiesGiven(call).flatMap((type) => access(type, "writes", call)),
    },
    { at: onContext(...withAsync("Find")), read: (call) => access(call.typeArgs[0], "reads", call) },
    { at: queries, read: (call) => access(call.receiverType?.args?.[0], "writes", call) },
  ];
}

export function rawSqlSink(code: Code): Sink {
  const isOnDatabase = (call: Call): boolean =>
    isLibraryCall(call, /^(I?DbSet|DatabaseFacade|Database|IQueryable)$/, code) ||
    (!call.receiverType?.name && call.receiver().some((atom) => atom.kind === "library" && atom.name === "Database"));
  return {
    at: libraryCalls(code, ...RAW_QUERIES, ...RAW_COMMANDS).filter(isOnDatabase),
    read(call) {
      // Entity Framework 6 can take a result type or a transactional behaviour first.
      const isSecond = call
        .arg(0)
        .some((it) => it.kind === "type" || (it.kind === "library" && it.onType?.name === "TransactionalBehavior"));
      return [{ kind: "sql", text: call.arg(isSecond ? 1 : 0, "sql") }];
    },
  };
}

function changesState(entry: Call): boolean {
  const parents = expressionParents(entry.holder);
  const members = membersAfter(entry.expr, parents);
  if (members.includes("SetValues")) return true;
  const state = parents.get(entry.expr);
  const assignment = state && parents.get(state);
  if (members[0] !== "State" || assignment?.kind !== "assign" || assignment.to !== state) return false;
  return assignment.value.kind !== "name" || !["Detached", "Unchanged"].includes(assignment.value.name);
}

function entitiesGiven(call: Call): (TypeRef | undefined)[] {
  const args = argumentsOf(call);
  // Options and cancellation tokens come before or after the entities.
  const given = call.name.endsWith("Range")
    ? args
    : call.name.startsWith("BulkCopy")
      ? args.slice(-1)
      : args.slice(0, 1);
  return given.flatMap((arg) => {
    const stated = staticType(arg);
    const type = typeAt(elementOf(stated) ?? stated, call);
    if (type?.symbol ?? type?.parameter) return [type];
    const value = call.arg(args.indexOf(arg));
    if (isOpenValue(value)) return [{ name: "", parameter: true } as const];
    return itemsOf(value)
      .map(typeOfAtom)
      .map((it) => elementOf(it) ?? it);
  });
}
