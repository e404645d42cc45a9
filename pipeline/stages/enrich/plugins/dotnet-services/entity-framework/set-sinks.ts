import type { Expr, TypeRef } from "../../../../../../schemas/expression.ts";
import type { Code, CodeSymbol, Sink } from "../../../plugin.ts";
import { callFinder } from "../call-finder.ts";
import { expressionParents, membersAfter } from "../expression-parents.ts";
import { receiverOf, staticType, typeAt, withAsync } from "../static-types.ts";
import type { Action, EntityAccess } from "./entity-access.ts";
import { entityOfSet } from "./entity-model.ts";

export const WRITES = withAsync("Add", "AddRange", "AddOrUpdate", "Update", "UpdateRange", "Remove", "RemoveRange");
export const BULK_WRITES = withAsync("ExecuteUpdate", "ExecuteDelete", "BatchUpdate", "BatchDelete");
export const RAW_QUERIES = ["FromSql", "FromSqlRaw", "FromSqlInterpolated", "SqlQuery", "SqlQueryRaw"];
// These stay in memory, or bring SQL of their own.
const UNTOUCHED = new Set(["Attach", "AttachRange", "Entry", "Local", "Create", "EntityType", ...RAW_QUERIES]);

type Parents = ReadonlyMap<Expr, Expr | undefined>;

/** One sink for each use of a value whose type is `DbSet<T>`, be it a context's property, `Set<T>()` or a field. */
export function setSinks(access: EntityAccess, code: Code): Sink[] {
  const callAt = callFinder(code);
  const sinks: Sink[] = [];
  for (const holder of code.symbols.all) {
    if (!holder.file.isDotnet || holder.file.isTest || !(holder.body ?? holder.value)) continue;
    if (!code.body(holder).sites.some(({ expr }) => entityOf(expr) ?? entityOf(receiverOf(expr)))) continue;
    const parents = expressionParents(holder);
    for (const expr of parents.keys()) {
      const entity = entityOf(expr);
      const action = entity && actionOn(expr, parents, holder, code);
      if (!action) continue;
      const member = parents.get(expr);
      const operation = member?.kind === "name" ? parents.get(member) : undefined;
      const call = (operation?.kind === "call" ? callAt(operation) : undefined) ?? callAt(expr);
      if (call) sinks.push({ at: [call], read: (seen) => access(typeAt(entity, seen), action, seen) });
    }
  }
  return sinks;
}

function entityOf(expr: Expr | undefined): TypeRef | undefined {
  return entityOfSet(staticType(expr));
}

function actionOn(set: Expr, parents: Parents, holder: CodeSymbol, code: Code): Action | undefined {
  const members = membersAfter(set, parents);
  const [first] = members;
  if (first === undefined) return isOnlyKept(set, parents, holder, code) ? undefined : "reads";
  if (WRITES.includes(first)) return "writes";
  return UNTOUCHED.has(first) || members.some((name) => BULK_WRITES.includes(name)) ? undefined : "reads";
}

/** Whether the set goes on as a set, so that what is done with it shows elsewhere. */
function isOnlyKept(set: Expr, parents: Parents, holder: CodeSymbol, code: Code): boolean {
  const parent = parents.get(set);
  switch (parent?.kind) {
    case undefined:
      return entityOfSet(holder.type) !== undefined;
    case "assign":
      return parent.to === set || entityOf(parent.to) !== undefined;
    case "operator":
      return parent.operator !== "??" || isOnlyKept(parent, parents, holder, code);
    case "return":
      return holder.kind === "constructor" || entityOfSet(holder.type) !== undefined;
    case "call": {
      if (parent.callee === set) return true;
      const target = parent.callee.kind === "name" ? code.symbols.get(parent.callee.target) : undefined;
      return entityOfSet(target?.parameters?.[parent.args.indexOf(set)]?.type) !== undefined;
    }
    default:
      return false;
  }
}
