import {
  type ArgumentSyntax,
  type NameSyntax,
  type NewSyntax,
  type Syntax,
  unpackPosition,
} from "../../../../schemas/csharp-facts.ts";
import type { Arguments, Expr, Property, SymbolId } from "../../../../schemas/expression.ts";
import { asValue, finishArguments, prepareArguments } from "./bind-arguments.ts";
import { AS_VALUE, memberName } from "./bind-name.ts";
import { chooseOverload, idsOfMatches, matchByShape } from "./choose-overload.ts";
import { bind, bindAll, bindType, type Context, recordUnresolved, recordUse, type Typed } from "./context.ts";
import { CONSTRUCTOR } from "./declare-symbols.ts";
import { ancestorsOf, elementOf, findMembers, isAccessible, signatureOf, typeOfMember } from "./hierarchy.ts";
import { converted, impliedCall } from "./implied-call.ts";
import type { Found, Type } from "./model.ts";
import { refineByTrial } from "./refine-by-trial.ts";
import { substitute, substitutionOf } from "./substitute.ts";
import {
  ANONYMOUS,
  firstKnown,
  isInterface,
  isUnknown,
  libraryType,
  NONE,
  recordType,
  toArgumentRef,
  TUPLE,
  underlying,
  UNKNOWN,
} from "./types.ts";

interface Construction extends Arguments {
  readonly target: SymbolId | undefined;
  readonly candidates: readonly SymbolId[] | undefined;
}

/** A class that declares no constructor runs its base class's parameterless one. */
function constructorsOf(context: Context, type: Type, hasArguments: boolean): readonly Found[] {
  for (const owner of type.def ? ancestorsOf(type, context.table) : NONE) {
    const declared = isInterface(owner) ? undefined : owner.def?.members.get(CONSTRUCTOR);
    if (declared) {
      const open = declared.filter((it) => isAccessible(it, context.self, context.table));
      return (open.length > 0 ? open : declared).map((member) => ({ member, owner }));
    }
    if (hasArguments) break;
  }
  return NONE;
}

export function bindConstruction(context: Context, type: Type, written: readonly ArgumentSyntax[]): Construction {
  if (type.def?.kind === "delegate")
    return {
      args: written.map((it) => bind(context, it.value, type).expr),
      names: undefined,
      target: undefined,
      candidates: undefined,
    };
  const prepared = prepareArguments(context, written);
  const constructors = constructorsOf(context, type, prepared.length > 0);
  const best = chooseOverload(constructors, prepared, NONE, context.table, refineByTrial(context, prepared));
  const matches = best.length > 0 ? best : matchByShape(constructors, prepared, NONE, context.table);
  const ids = idsOfMatches(matches);
  const { args, names } = finishArguments(context, prepared, matches[0], !type.mayCarryEstate);
  return { args, names, target: ids.length > 1 ? undefined : ids[0], candidates: ids.length > 1 ? ids : undefined };
}

export function bindNew(context: Context, syntax: NewSyntax, expected: Type): Typed {
  const type = syntax.type ? bindType(context, syntax.type, "constructs") : underlying(expected);
  if (!syntax.type && type === UNKNOWN)
    recordUnresolved(context, { name: "new", at: syntax.at }, "target_type_unknown");
  else if (!syntax.type) recordUse(context, syntax.at, type.def?.id, "constructs");
  const { args, names, target } = bindConstruction(context, type, syntax.args);
  const init = syntax.init && bindInitializer(context, syntax.init, type);
  const { line, column } = unpackPosition(syntax.type?.kind === "named" ? syntax.type.at : syntax.at);
  return { expr: { kind: "new", line, column, type: toArgumentRef(type), args, names, target, init }, type };
}

/** Records the use of a member that is set by name, and gives its type. */
export function bindSetMember(context: Context, name: NameSyntax, type: Type): Type {
  const on = { kind: "value", expr: { kind: "this" }, type: underlying(type) } as const;
  return asValue(context, memberName(context, name, NONE, AS_VALUE, on), UNKNOWN).type;
}

/** The object that an initialiser fills, which has no expression. */
function created(type: Type): Typed {
  return { expr: { kind: "other", items: [] }, type };
}

/** An item of a collection initialiser, for a collection whose `Add` is the estate's. */
function bindAdd(context: Context, adders: readonly Found[], type: Type, written: readonly Syntax[]): Expr {
  const prepared = prepareArguments(
    context,
    written.map((value) => ({ value })),
  );
  const matches = chooseOverload(adders, prepared, [], context.table);
  const { args } = finishArguments(context, prepared, matches[0]);
  return (
    impliedCall(
      context,
      matches.map((it) => it.found),
      created(type),
      args,
    ) ?? { kind: "array", items: args }
  );
}

/** Members and constant keys give an `object`; anything else is an `array` of what is added. */
export function bindInitializer(context: Context, items: readonly Syntax[], type: Type): Expr {
  const { table } = context;
  if (items.length > 0 && !items.every((it) => it.kind === "assign")) {
    const element = elementOf(type, table);
    const bindItem = (item: Syntax): Expr => {
      const isList = item.kind === "initializer" && element.name !== "Array";
      const written = isList ? item.items : [item];
      const adders = findMembers(type, "Add", table, context.self);
      if (adders[0]?.member.id !== undefined) return bindAdd(context, adders, type, written);
      if (!isList) return bind(context, item, element).expr;
      const add = adders.find((it) => it.member.fact.parameters?.length === written.length);
      const parts = add
        ? signatureOf(add.member).parameters.map((it) => substitute(it.type, substitutionOf(add.owner)))
        : [element];
      return { kind: "array", items: written.map((it, index) => bind(context, it, parts[index]).expr) };
    };
    return { kind: "array", items: items.map(bindItem) };
  }
  const properties: Property[] = [];
  for (const item of items)
    if (item.kind === "assign") properties.push(bindProperty(context, item.left, item.right, type));
  return { kind: "object", properties };
}

function bindProperty(context: Context, left: Syntax, right: Syntax, type: Type): Property {
  if (left.kind === "name") {
    const wanted = bindSetMember(context, left, type);
    return { name: left.name, value: converted(context, bind(context, right, wanted), wanted) };
  }
  const keys = bindAll(context, left.kind === "index" ? left.args.map((it) => it.value) : [left]);
  const indexer = findMembers(type, "this[]", context.table, context.self)[0];
  const value = bind(context, right, indexer && typeOfMember(indexer)).expr;
  const call = indexer && impliedCall(context, [indexer], created(type), keys);
  if (call) return { value: { kind: "other", items: [call, value] } };
  const key = keys[0];
  return key?.kind === "literal"
    ? { name: String(key.value), value }
    : { value: { kind: "other", items: [...keys, value] } };
}

/** An array or a collection expression; without a type of its own or a target, it is an array of its first item's. */
export function bindCollection(context: Context, items: readonly Syntax[], declared: Type): Typed {
  const { table } = context;
  const element = elementOf(declared, table);
  const values = items.map((item): Typed => {
    if (item.kind !== "spread") return bind(context, item, element);
    const { expr, type } = bind(context, item.value);
    return { expr: { kind: "spread", value: expr }, type: elementOf(type, table) };
  });
  const type = isUnknown(element) ? libraryType(table, "Array", [firstKnown(values.map((it) => it.type))]) : declared;
  return { expr: { kind: "array", items: values.map((it) => it.expr) }, type };
}

export function bindRecord(
  context: Context,
  kind: "anonymous" | "tuple",
  items: readonly ArgumentSyntax[],
  expected: Type,
): Typed {
  const values = items.map((it, index) =>
    bind(context, it.value, expected.name === TUPLE ? expected.args[index] : UNKNOWN),
  );
  const names = items.map(({ name, value }) => name ?? (value.kind === "name" ? value.name : ""));
  const properties = values.map(({ expr }, index) => ({ name: names[index] || `Item${index + 1}`, value: expr }));
  return {
    expr: kind === "tuple" ? { kind: "array", items: values.map((it) => it.expr) } : { kind: "object", properties },
    type: recordType(
      kind === "tuple" ? TUPLE : ANONYMOUS,
      values.map((it) => it.type),
      names,
    ),
  };
}
