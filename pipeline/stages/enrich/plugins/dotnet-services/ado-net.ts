import type { Expr } from "../../../../../schemas/expression.ts";
import { parseSqlName } from "../../../../text/sql/parse-sql-name.ts";
import {
  asText,
  type Call,
  type Code,
  concat,
  type Effect,
  evaluate,
  isNull,
  type Plugin,
  templateText,
  text,
  type Value,
} from "../../plugin.ts";
import { commandArguments } from "./arguments/command-arguments.ts";
import { genericSql } from "./by-type/generic-sql.ts";
import { callFinder } from "./call-finder.ts";
import { argumentsOf, isLibraryCall, libraryCalls, receiverOf, staticType, withAsync } from "./static-types.ts";

const PROVIDERS = ["Sql", "SqlCe", "Npgsql", "MySql", "Sqlite", "SQLite", "Oracle", "OleDb", "Odbc", "Fb", "DB2"];
const COMMAND = new RegExp(`^(I?Db|${PROVIDERS.join("|")})(Batch)?Command$`);
const CREATED = PROVIDERS.flatMap((it) => [`${it}Command`, `${it}BatchCommand`, `${it}DataAdapter`]);
const EXECUTES = withAsync("ExecuteNonQuery", "ExecuteReader", "ExecuteScalar", "ExecuteXmlReader");
const BULK_COPY = /^(Sql|MySql|Oracle)BulkCopy$/;

export const adoNet: Plugin = {
  name: "ado_net",
  sinks(code) {
    const send = genericSql(code);
    const sql = (value: Value, call: Call): Effect[] => {
      const given = value.filter((atom) => !isNull(atom) && !(atom.kind === "text" && atom.template.length === 0));
      return given.length > 0 ? send(given, call, () => commandArguments(call)) : [];
    };
    return [
      {
        at: libraryCalls(code, ...CREATED).filter(({ expr }) => expr.kind === "new"),
        read: (call) => sql(createdWith(call), call),
      },
      { at: commandUses(code), read: (call) => sql(assignedBefore(call, "CommandText", code), call) },
      {
        at: libraryCalls(code, "CreateCommand").filter((call) =>
          isLibraryCall(call, /^(Db|Npgsql|MySql)DataSource$/, code),
        ),
        read: (call) => sql(call.arg(0), call),
      },
      {
        at: libraryCalls(code, "GetStoredProcCommand", "GetSqlStringCommand").filter((call) =>
          isLibraryCall(call, /Database$/, code),
        ),
        read: (call) => sql(call.arg(0), call),
      },
      {
        at: libraryCalls(code, ...withAsync("WriteToServer")).filter((call) => isLibraryCall(call, BULK_COPY, code)),
        read: (call) => readBulkCopy(call, code),
      },
    ];
  },
};

function createdWith(call: Call): Value {
  // An adapter may be given a command, which is read where it is made.
  const takesCommand = call.name.endsWith("Adapter") && call.argCount < 2;
  return [...(takesCommand ? [] : call.arg(0)), ...initialised(call, "CommandText")];
}

function initialised(creation: Call | undefined, name: string): Value {
  return creation?.init().flatMap((atom) => (atom.kind === "object" ? atom.get(name) : [])) ?? [];
}

/** For each `command.CommandText = ...`, the call that runs it, or else the nearest that the method has. */
function commandUses(code: Code): Call[] {
  const uses = new Map<Expr, Call>();
  const callAt = callFinder(code);
  for (const write of code.assignmentsNamed("CommandText")) {
    const { to, holder, order } = write;
    if (to.kind !== "name" || to.target || !holder.file.isDotnet) continue;
    const sites = code.body(holder).sites.filter(({ expr }) => expr.kind !== "name");
    const own = sites.filter(({ expr }) => isSame(receiverOf(expr), to.on));
    const runs = own.find((site) => site.order > order && EXECUTES.includes(nameOf(site.expr)));
    const type = to.onType ?? staticType(to.on);
    if (type?.name ? !COMMAND.test(type.name) : !runs) continue;
    const site = runs ?? sites.find((it) => it.order > order) ?? sites.at(-1);
    const call = site && callAt(site.expr);
    if (call) uses.set(call.expr, call);
  }
  return [...uses.values()];
}

/** What the member was last set to, for the object that the call is on or, failing that, for any. */
function assignedBefore(call: Call, member: string, code: Code): Value {
  const { frame, point } = call.env;
  const writes = code
    .body(call.holder)
    .assignments.filter(({ to }) => to.kind === "name" && to.name === member && !to.target);
  const own = writes.find(({ to }) =>
    [receiverOf(call.expr), ...argumentsOf(call)].some((it) => isSame(it, receiverOf(to))),
  );
  const last = writes.findLast(({ order }) => order < point.order);
  if (own && last) {
    const patched = evaluate(receiverOf(own.to), call.env).flatMap((atom) => atom.patches?.get(member)?.() ?? []);
    if (patched.length > 0) return patched;
  }
  const write = last ?? writes.at(-1);
  if (!write) return [];
  const value = evaluate(write.value, { frame, point: write });
  return write.append ? concat([evaluate(write.to, { frame, point: write }), value]) : value;
}

function readBulkCopy(call: Call, code: Code): Effect[] {
  const member = "DestinationTableName";
  const assigned = assignedBefore(call, member, code);
  const given =
    assigned.length > 0
      ? assigned
      : call.receiver().flatMap((it) => (it.kind === "library" ? initialised(it.call, member) : []));
  const isNamed = asText(given).some(({ template }) => parseSqlName(templateText(template).trim()));
  if (isNamed) return [{ kind: "sql", text: concat([text("INSERT INTO "), given, text(" DEFAULT VALUES")]) }];
  return [{ kind: "unknown", open: false, gap: { kind: "data", name: member, reason: "name_not_fixed" } }];
}

function nameOf(expr: Expr): string {
  return expr.kind === "call" && expr.callee.kind === "name" ? expr.callee.name : "";
}

function isSame(a: Expr | undefined, b: Expr | undefined): boolean {
  if (a?.kind === "local") return b?.kind === "local" && a.slot === b.slot;
  return a?.kind === "name" && b?.kind === "name" && a.name === b.name && a.target === b.target;
}
