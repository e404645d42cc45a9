import type { PrismaModel } from "../../../../../schemas/prisma-facts.ts";
import {
  type Atom,
  type Call,
  type Code,
  type Effect,
  evaluate,
  isOpenValue,
  itemsOf,
  libraryOf,
  type Plugin,
  stringsOf,
  type Value,
} from "../../plugin.ts";
import { delegateName, type PrismaSchema, prismaSchemas, tableOf } from "./prisma-schemas.ts";
import { sqlEffects, untagged } from "./sql-effects.ts";
import { receiverOf, usesLibrary } from "./uses-library.ts";

const FINDS = ["findMany", "findUnique", "findUniqueOrThrow", "findFirst", "findFirstOrThrow", "findOne"];
const READS = [...FINDS, "count", "aggregate", "groupBy"];
const BULK = ["createMany", "createManyAndReturn", "updateMany", "updateManyAndReturn", "deleteMany"];
const WRITES = [...BULK, "create", "update", "upsert", "delete"];
const RAW = ["$queryRaw", "$executeRaw", "$queryRawUnsafe", "$executeRawUnsafe"];
const LINKS = ["connect", "disconnect", "set", "connectOrCreate"];
const MAX_NESTING = 12;

export const prisma: Plugin = {
  name: "prisma",
  sinks(code) {
    const schemasFor = prismaSchemas(code);
    if (!schemasFor && !usesLibrary(code, /^@prisma\/client/, "PrismaClient")) return [];
    const read = (call: Call): Effect[] => access(call, schemasFor?.(call.holder.file) ?? [], code);
    return [
      { at: code.calls(...READS, ...WRITES).filter(isClientCall), read },
      { at: code.calls(...RAW).filter(isClientCall), read: (call) => sqlEffects(untagged(call.arg(0))) },
    ];
  },
};

/** A generated client may be checked in, and then its members are the estate's. */
function isClientCall({ target, holder, expr }: Call): boolean {
  const isOwn = target && target.file.source.role !== "generated" && !/generated\//.test(target.file.source.path);
  return !isOwn && !holder.file.isDotnet && receiverOf(expr) !== undefined;
}

/** What a call is made on, as the name of a model and the client that it was taken from. */
function delegatesOf(call: Call): { readonly name: string | undefined; readonly client: Value }[] {
  const on = receiverOf(call.expr);
  if (on?.kind === "name" && on.on && (!on.target || on.on.kind !== "this") && !isHeld(call))
    return [{ name: on.name, client: evaluate(on.on, call.env) }];
  if (on?.kind === "index") {
    const [client, names] = [evaluate(on.on, call.env), stringsOf(evaluate(on.key, call.env))];
    return names.length > 0 ? names.map((name) => ({ name, client })) : [{ name: undefined, client }];
  }
  return call.receiver().flatMap((it) => (it.kind === "library" && it.on ? [{ name: it.name, client: it.on() }] : []));
}

/** `options.model`, where the property holds a delegate under another name. */
function isHeld(call: Call): boolean {
  const on = receiverOf(call.expr);
  return call.receiver().some((it) => it.kind === "library" && on?.kind === "name" && it.name !== on.name);
}

function access(call: Call, schemas: readonly PrismaSchema[], code: Code): Effect[] {
  const effects = delegatesOf(call).flatMap(({ name, client }): Effect[] => {
    const isSure = client.some((atom) => isClient(atom, code)) || isTransaction(call);
    const schema = schemas.find(({ models }) => models.has(name ?? ""));
    const model = schema?.models.get(name ?? "");
    if (!schema || !model) {
      const gap = { kind: "data", name: `${name ?? "{}"}.${call.name}`, reason: "model_not_found" } as const;
      return isSure ? [{ kind: "unknown", open: name === undefined, gap }] : [];
    }
    if (!isSure && !looksLikePrisma(call, client)) return [];
    const action = READS.includes(call.name) ? "reads" : "writes";
    return [
      { kind: "table", name: tableOf(model, schema), action, confidence: isSure ? "exact" : "inferred" },
      ...nested(call.arg(0), model, schema, 0),
    ];
  });
  return effects.length === 0 && isOpenValue(call.receiver()) ? [{ kind: "unknown", open: true }] : effects;
}

function isClient(atom: Atom, code: Code): boolean {
  if (atom.kind === "instance")
    return /^PrismaClient$/.test(atom.symbol.name) || code.derivesFrom(atom.symbol, "PrismaClient");
  if (atom.kind !== "library" && atom.kind !== "unknown") return false;
  const own = code.symbols.get(atom.type?.symbol);
  if (own) return code.derivesFrom(own, "PrismaClient");
  if (/^(Prisma(Client|Service)|TransactionClient)$/.test(atom.type?.name ?? "")) return true;
  if (atom.kind !== "library") return false;
  if (atom.name === "$extends") return (atom.on?.() ?? []).some((it) => isClient(it, code));
  return atom.name === "PrismaClient";
}

/** The receiver is what `$transaction` hands to its callback. */
function isTransaction(call: Call): boolean {
  const on = receiverOf(call.expr);
  if (on?.kind !== "name" || on.on?.kind !== "local") return false;
  const callee = call.env.frame.machine.code.body(call.holder).lambdaParameters.get(on.on.slot)?.scope.passedTo?.callee;
  return callee?.kind === "name" && callee.name === "$transaction";
}

/** A client of unknown origin, such as `context.db`, used with a model's name and in Prisma's own words. */
function looksLikePrisma(call: Call, client: Value): boolean {
  const isForeign = libraryOf(client).some((it) => /drizzle|sequelize|mongo|typeorm|mikro/.test(it));
  if (isForeign || !client.some(({ kind }) => kind === "unknown" || kind === "library")) return false;
  if (/^find(Many|Unique|First)/.test(call.name)) return true;
  if (client.some((it) => /prisma/i.test(it.kind === "unknown" ? it.label : it.kind === "library" ? it.name : "")))
    return true;
  return call.arg(0).some((it) => it.kind === "object" && it.names().some((key) => key === "data" || key === "where"));
}

/** The tables that an argument reaches through relation fields, in filters, selections and nested writes. */
function nested(value: Value, model: PrismaModel, schema: PrismaSchema, depth: number): Effect[] {
  if (depth > MAX_NESTING) return [];
  return itemsOf(value).flatMap((atom) => {
    if (atom.kind !== "object") return [];
    return atom.names().flatMap((key): Effect[] => {
      const field = model.fields.find(({ name }) => name === key);
      const inner = atom.get(key);
      if (!field) return nested(inner, model, schema, depth + 1);
      const other = schema.models.get(delegateName(field.type));
      if (!other || inner.every((it) => it.kind === "constant" && !it.value)) return [];
      const verbs = inner.flatMap((it) => (it.kind === "object" ? it.names() : []));
      // Connecting changes the row that holds the foreign key.
      const holdsKey =
        !field.isForeignKey &&
        other.fields.some((it) => it.isForeignKey && it.type === model.name && it.relation === field.relation);
      const isWrite = verbs.some(
        (verb) => WRITES.includes(verb) || verb === "connectOrCreate" || (holdsKey && LINKS.includes(verb)),
      );
      return [
        { kind: "table", name: tableOf(other, schema), action: isWrite ? "writes" : "reads", confidence: "inferred" },
        ...nested(inner, other, schema, depth + 1),
      ];
    });
  });
}
