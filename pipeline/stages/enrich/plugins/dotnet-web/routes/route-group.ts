import type { Expr, LocalExpr } from "../../../../../../schemas/expression.ts";
import { type Call, type Code, concat, evaluate, isOpenValue, text, type Value } from "../../../plugin.ts";
import { callAt, enter, type Env } from "../constructor-chain.ts";
import { versionsIn } from "./api-versions.ts";

/** What the builder that an endpoint is mapped on adds to it. */
export interface RouteGroup {
  readonly prefix: Value;
  readonly versions: readonly string[];
  /** It starts from a parameter, so that a caller may add more. */
  readonly isOpen: boolean;
  /** That parameter is a group, which has a prefix of its own. */
  readonly isGivenGroup?: boolean;
}

const ROOT: RouteGroup = { prefix: text(""), versions: [], isOpen: false };
const MAX_STEPS = 60;

export function groupsOf({ expr, env }: Call, code: Code): RouteGroup[] {
  return groupsAt(expr.kind === "call" && expr.callee.kind === "name" ? expr.callee.on : undefined, env, code, 0);
}

/** Follows expressions and not values, because a chain that starts from an unknown builder has no value. */
function groupsAt(expr: Expr | undefined, env: Env, code: Code, steps: number): RouteGroup[] {
  if (!expr || steps > MAX_STEPS) return [ROOT];
  if (expr.kind === "local") return groupsInLocal(expr, env, code, steps + 1);
  if (expr.kind === "name") {
    const made = evaluate(expr, env).flatMap((atom) => (atom.kind === "library" && atom.call ? [atom.call] : []));
    return made.length > 0 ? made.flatMap((call) => groupsAt(call.expr, call.env, code, steps + 1)) : [ROOT];
  }
  const call = expr.kind === "call" ? callAt(expr, env) : undefined;
  if (!call || expr.kind !== "call" || expr.callee.kind !== "name") return [ROOT];
  if (call.target) {
    const frame = enter(call.target, call, call.receiver);
    const returns = code.body(call.target).returns.filter(({ lambda }) => !lambda);
    const [last] = returns.slice(-1);
    return last ? groupsAt(last.value, { frame, point: last }, code, steps + 1) : [ROOT];
  }
  return groupsAt(expr.callee.on, env, code, steps + 1).map((group) => {
    if (call.name === "MapGroup") return { ...group, prefix: concat([group.prefix, text("/"), call.arg(0, "prefix")]) };
    return call.name === "HasApiVersion" ? { ...group, versions: [...group.versions, ...versionsIn(call)] } : group;
  });
}

function groupsInLocal(local: LocalExpr, { frame, point }: Env, code: Code, steps: number): RouteGroup[] {
  const write = code
    .body(point.holder)
    .writes.get(local.slot)
    ?.findLast(({ order, property }) => order < point.order && property === undefined);
  if (write) return groupsAt(write.value, { frame, point: write }, code, steps);
  const index = point.holder.parameters?.findIndex(({ slot }) => slot === local.slot) ?? -1;
  if (index < 0) {
    // A local function sees the locals around it.
    const outer = frame.outer();
    return outer ? groupsAt(local, { frame: outer, point: code.body(outer.holder).end }, code, steps) : [ROOT];
  }
  const caller = frame.call;
  if (caller?.expr.kind !== "call") {
    const isGivenGroup = point.holder.parameters?.[index]?.type?.name === "RouteGroupBuilder";
    return [{ ...ROOT, isGivenGroup, isOpen: isOpenValue(evaluate(local, { frame, point })) }];
  }
  const named = caller.expr.names?.indexOf(local.name) ?? -1;
  return groupsAt(caller.expr.args[named < 0 ? index : named], caller.env, code, steps);
}
