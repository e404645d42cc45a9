import type { Expr, LocalExpr } from "../../../../../../schemas/expression.ts";
import type { SqlArguments } from "../../../../../../schemas/sql-contracts.ts";
import { type Call, evaluate, partsOf, stringsOf } from "../../../plugin.ts";
import { receiverOf } from "../static-types.ts";

const HARMLESS =
  /^(Command(Type|Timeout)|Connection|Transaction|Prepare(Async)?|Dispose(Async)?|Execute(NonQuery|Reader|Scalar|XmlReader)(Async)?)$/;

type Parents = ReadonlyMap<Expr, Expr>;

/**
 * The parameters of the ADO.NET command that a call makes or runs. They are known where the command is a local that
 * is made here, gets one text, and is handed to nothing that could add to it.
 */
export function commandArguments(call: Call): SqlArguments[] | undefined {
  const parents = parentsIn(call.holder.body);
  const owner = parents.get(call.expr);
  const command = call.expr.kind === "new" && owner?.kind === "assign" ? owner.to : receiverOf(call.expr);
  const all = [...new Set([...parents.values(), ...parents.keys()])];
  // A parameter for the return value is not sent.
  if (command?.kind !== "local" || all.some((it) => it.kind === "name" && it.name === "ReturnValue")) return undefined;
  const made = valuesOf(command, parents);
  if (made.length !== 1 || !made.every(isFresh)) return undefined;

  const named: string[] = [];
  let texts = made.filter((it) => it.kind === "new" && it.args.length > 0).length;
  // The uses of a local may share one expression, so they are found from above.
  for (const parent of all.filter((it) => partsOf(it).some((part) => part && isLocal(part, command)))) {
    if (parent.kind === "assign" && isLocal(parent.to, command)) continue;
    if (parent.kind === "new" && parent.type.name.endsWith("DataAdapter")) continue;
    if (parent.kind !== "name" || parent.target) return undefined;
    if (parent.name === "CommandText") texts++;
    else if (parent.name === "Parameters") {
      const added = addedTo(parent, parents)?.map((name) => nameOf(name, parents, call));
      if (!added?.every((name) => name !== undefined)) return undefined;
      named.push(...added.map((name) => (name.startsWith("@") ? name : `@${name}`)));
    } else if (!HARMLESS.test(parent.name)) return undefined;
  }
  return texts > 1 ? undefined : [{ positional: 0, named }];
}

function parentsIn(body: Expr | undefined): Parents {
  const parents = new Map<Expr, Expr>();
  const pending = body ? [body] : [];
  for (const expr of pending) {
    for (const part of partsOf(expr)) {
      if (!part) continue;
      parents.set(part, expr);
      pending.push(part);
    }
  }
  return parents;
}

function isLocal(expr: Expr, { slot }: LocalExpr): boolean {
  return expr.kind === "local" && expr.slot === slot;
}

function valuesOf(local: LocalExpr, parents: Parents): Expr[] {
  return [...new Set(parents.values())].flatMap((it) =>
    it.kind === "assign" && isLocal(it.to, local) ? [it.value] : [],
  );
}

function isFresh(expr: Expr): boolean {
  if (expr.kind === "call")
    return expr.callee.kind === "name" && expr.callee.name === "CreateCommand" && !expr.callee.target;
  if (expr.kind !== "new" || expr.type.symbol || !expr.type.name.endsWith("Command")) return false;
  return !expr.init || (expr.init.kind === "object" && expr.init.properties.every(({ name }) => name !== "Parameters"));
}

/** The names or parameter objects that one use of `command.Parameters` adds. */
function addedTo(parameters: Expr, parents: Parents): readonly Expr[] | undefined {
  const member = parents.get(parameters);
  if (member?.kind === "index") return [];
  const adding = member && parents.get(member);
  if (member?.kind !== "name" || member.target || adding?.kind !== "call" || adding.names) return undefined;
  const [first] = adding.args;
  if (member.name === "Add" || member.name === "AddWithValue") return first && [first];
  const list = first?.kind === "new" ? first.init : first;
  return member.name === "AddRange" && list?.kind === "array" ? list.items : undefined;
}

function nameOf(given: Expr, parents: Parents, call: Call): string | undefined {
  const values = given.kind === "local" ? valuesOf(given, parents) : [given];
  const [expr] = values;
  if (!expr || values.length > 1) return undefined;
  const initialised = expr.kind === "new" && expr.init?.kind === "object" ? expr.init.properties : [];
  const name =
    expr.kind === "new" && !expr.type.symbol
      ? (initialised.find((property) => property.name === "ParameterName")?.value ?? expr.args[0])
      : expr;
  // A local's value depends on the place, and the command is read from another.
  const value = name?.kind === "literal" || name?.kind === "name" ? evaluate(name, call.env) : [];
  return value.length === 1 ? stringsOf(value)[0] : undefined;
}
