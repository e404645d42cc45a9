import type { Expr, TypeRef } from "../../../../../../schemas/expression.ts";
import type { Confidence } from "../../../../../../schemas/vocabulary.ts";
import { type Call, type Code, type CodeSymbol, type Effect, outermost } from "../../../plugin.ts";
import { receiverOf, staticType } from "../static-types.ts";
import type { EntityModel, Mapping } from "./entity-model.ts";

export type Action = "reads" | "writes";

/** Turns the use of an entity type at a call into the use of its table. */
export type EntityAccess = (type: TypeRef | undefined, action: Action, call: Call, confidence?: Confidence) => Effect[];

export function entityAccess(model: EntityModel, code: Code): EntityAccess {
  /** A base that is no entity itself stands for those below it, if they share a table. */
  function mappingsBelow(base: CodeSymbol): readonly Mapping[] {
    const all = code.hierarchy.subtypes(base).flatMap((it) => model.get(it) ?? []);
    const isShared = new Set(all.map(({ table }) => `${table?.schema} ${table?.name}`)).size === 1;
    return isShared ? [...new Map(all.map((it) => [it.context, it])).values()] : [];
  }

  function nearest(all: readonly Mapping[], call: Call): readonly Mapping[] {
    if (all.length < 2) return all;
    const named = new Set<string | undefined>();
    for (let expr: Expr | undefined = call.expr; expr; expr = receiverOf(expr)) named.add(staticType(expr)?.symbol);
    named.delete(undefined);
    const visible = code.projects.closure(outermost(call).holder.file.project);
    const choices = [
      all.filter(({ context }) => named.has(context.id)),
      all.filter(({ context }) => code.hierarchy.supertypes(context).some(({ symbol }) => named.has(symbol))),
      all.filter(({ context }) => visible.has(context.file.project)),
    ];
    return choices.find((choice) => choice.length > 0) ?? all;
  }

  return (type, action, call, confidence = "exact") => {
    const declared = code.symbols.get(type?.symbol);
    const own = declared && code.hierarchy.lineage(declared).flatMap((it) => (model.has(it) ? [model.get(it)] : []))[0];
    const mappings = nearest(own ?? (declared ? mappingsBelow(declared) : []), call);
    const name = type?.name || call.name;
    if (mappings.length === 0) {
      const reason = type?.name && !type.parameter ? "entity_not_mapped" : "entity_not_known";
      return [{ kind: "unknown", open: type?.parameter === true, gap: { kind: "data", name, reason } }];
    }
    const tables = new Set(
      mappings.map(({ table, context }) => `${context.file.project.key} ${table?.schema} ${table?.name}`),
    );
    return mappings.map(({ table, context }) =>
      table
        ? {
            kind: "table",
            name: table,
            action,
            mappedBy: context,
            confidence: tables.size > 1 ? "possible" : own ? confidence : "inferred",
          }
        : { kind: "unknown", open: false, gap: { kind: "data", name, reason: "name_not_fixed" } },
    );
  };
}
