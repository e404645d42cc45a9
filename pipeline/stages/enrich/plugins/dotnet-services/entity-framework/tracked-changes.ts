import type { Expr, TypeRef } from "../../../../../../schemas/expression.ts";
import { type Call, type Code, type CodeSymbol, evaluate, memoize, type Sink } from "../../../plugin.ts";
import { expressionParents } from "../expression-parents.ts";
import { elementOf, receiverOf, staticType, withAsync } from "../static-types.ts";
import type { EntityAccess } from "./entity-access.ts";
import { type EntityModel, navigationTarget } from "./entity-model.ts";

const SAVES = withAsync("SaveChanges");
const DETACHES = /^(AsNoTracking\w*|Map|Adapt|ProjectTo|Deserialize\w*)$/;

/** An entity that a method fetches, changes and then saves. */
export function trackedChanges(model: EntityModel, access: EntityAccess, code: Code): Sink {
  const entityOf = (type: TypeRef | undefined): CodeSymbol | undefined => {
    const declared = code.symbols.get(type?.symbol);
    return declared && model.has(declared) ? declared : undefined;
  };
  const isColumn = (id: string | undefined): boolean => {
    const member = code.symbols.get(id);
    if (!member || elementOf(member.type)?.symbol || code.attributes(member, "NotMapped").length > 0) return false;
    return member.kind === "property";
  };
  const changesItself = memoize((method: CodeSymbol | undefined) =>
    Boolean(
      method?.body &&
      code
        .body(method)
        .assignments.some(({ to }) => to.kind === "name" && to.on?.kind === "this" && isColumn(to.target)),
    ),
  );

  function isFetched(expr: Expr | undefined, save: Call): boolean {
    if (expr?.kind !== "local") return false;
    const writes =
      code
        .body(save.holder)
        .writes.get(expr.slot)
        ?.filter(({ property }) => property === undefined) ?? [];
    return writes.some(({ value }) => {
      const parts = [...expressionParents({ ...save.holder, value, body: undefined }).keys()];
      if (parts.some((part) => part.kind === "name" && DETACHES.test(part.name))) return false;
      if (value.kind === "index") return isFetched(value.on, save) || value.on.kind === "call";
      return value.kind !== "new" && value.kind !== "literal" && value.kind !== "local" && !isMadeHere(value, save);
    });
  }

  /** What a list's `Add` or `Remove` changes: the rows that point back at its owner. */
  function childrenOf(list: Expr | undefined): CodeSymbol | undefined {
    const member = list?.kind === "name" ? code.symbols.get(list.target) : undefined;
    const child = member && elementOf(member.type) && navigationTarget(member, code);
    const isManyToMany =
      child && code.hierarchy.membersOf(child).some(({ type }) => elementOf(type)?.symbol === member.parent);
    return child && model.has(child) && !isManyToMany ? child : undefined;
  }

  function changedBefore(save: Call): (CodeSymbol | undefined)[] {
    const { assignments, sites } = code.body(save.holder);
    const isEarlier = ({ order }: { readonly order: number }): boolean => order < save.env.point.order;
    const fetched = (expr: Expr | undefined): CodeSymbol | undefined =>
      entityOf(staticType(expr)) && isFetched(expr, save) ? entityOf(staticType(expr)) : undefined;
    const assigned = assignments
      .filter(isEarlier)
      .map(({ to }) => (to.kind === "name" && isColumn(to.target) ? fetched(to.on) : undefined));
    const called = sites.filter(isEarlier).map(({ expr }) => {
      if (expr.kind !== "call" || expr.callee.kind !== "name") return undefined;
      const { name, target, on } = expr.callee;
      if (target) return changesItself(code.symbols.get(target)) ? fetched(on) : undefined;
      if (name === "SetValues") return entityOf(staticType(receiverOf(on))?.args?.[0]);
      return /^(Add|AddRange|Remove|Clear)$/.test(name) && fetched(receiverOf(on)) ? childrenOf(on) : undefined;
    });
    return [...assigned, ...called];
  }

  return {
    at: savingCalls(code),
    read: (save) =>
      [...new Set(changedBefore(save))].flatMap((entity) =>
        entity ? access({ name: entity.name, symbol: entity.id }, "writes", save, "inferred") : [],
      ),
  };
}

function isMadeHere(value: Expr, { env }: Call): boolean {
  return value.kind === "call" && evaluate(value, env).every((atom) => atom.kind === "instance" && atom.creation);
}

/** `SaveChanges`, and the calls to a unit of work's method that does it. */
function savingCalls(code: Code): Call[] {
  const direct = code.calls(...SAVES).filter(({ holder }) => holder.file.isDotnet);
  const units = new Set(
    direct
      .map(({ holder }) => holder)
      .filter(({ name }) => /^(Commit|Complete|Save|SaveEntities|SaveAll)(Async)?$/.test(name)),
  );
  const contracts = [...units].flatMap(
    ({ id, owner }) => owner?.overrides?.filter(({ member }) => member === id) ?? [],
  );
  const ids = new Set([...[...units].map(({ id }) => id), ...contracts.map(({ contract }) => contract)]);
  const indirect = code
    .calls(...new Set([...units].map(({ name }) => name)))
    .filter(({ target }) => target && ids.has(target.id));
  return [...direct, ...indirect];
}
