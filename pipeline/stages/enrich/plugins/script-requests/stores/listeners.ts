// What Redux and NgRx share: code that waits for actions of some types.
import {
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  type Fact,
  isOpenValue,
  property,
  type Value,
} from "../../../plugin.ts";
import { isScript, runTogether } from "../mentions.ts";
import { actionTypes } from "./action-types.ts";

export interface Listener {
  readonly types: readonly string[];
  readonly registration: Call;
  /** Absent for an inline function that shares its holder with other code. */
  readonly handler: CodeSymbol | undefined;
}

export function libraryCalls(code: Code, library: RegExp, ...names: readonly string[]): Call[] {
  return code.calls(...names).filter((call) => library.test(call.library ?? ""));
}

export function listingsOf({ expr }: Call): Fact[] {
  return expr.kind === "call" || expr.kind === "new" ? expr.args.map((arg) => ({ kind: "listing", expr: arg })) : [];
}

/** The methods of a listed object are the library's to call. */
export function rootsIn(value: Value, depth: number = 0): Fact[] {
  return value.flatMap((atom): Fact[] => {
    if (atom.kind === "symbol") return [{ kind: "root", symbol: atom.symbol, reason: "framework" }];
    return atom.kind === "object" && depth < 3 ? rootsIn(atom.names().flatMap(atom.get), depth + 1) : [];
  });
}

/** `dispatch(...)`, whether it is a member or a local. */
export function isDispatch({ expr, target, holder }: Call): boolean {
  if (expr.kind !== "call" || target?.body || !isScript(holder.file)) return false;
  return (expr.callee.kind === "name" || expr.callee.kind === "local") && expr.callee.name === "dispatch";
}

export function unresolvedAction(name: string, reason: string, open: boolean = false): Effect {
  return { kind: "unknown", open, gap: { kind: "message", name: `dispatch ${name}`, reason } };
}

/** No dispatch can reach a listener whose pattern is a predicate, or comes from outside the estate. */
export function unreadPatterns(listeners: readonly Listener[]): Fact[] {
  return listeners.flatMap(({ types, registration: { holder, at, name } }): Fact[] =>
    types.length > 0
      ? []
      : [{ kind: "gap", holder, at, gap: { kind: "message", name: `${name} {}`, reason: "action_not_fixed" } }],
  );
}

/** Runs those that wait for this action, and no others. */
export function notify(code: Code, listeners: readonly Listener[], action: Value, call: Call): Effect[] {
  const near = listeners.filter(({ registration }) => runTogether(code, registration.holder.file, call.holder.file));
  if (near.length === 0) return [];
  const effects = actionTypes(code, action, call).flatMap((type) =>
    near
      .filter(({ types }) => types.includes(type))
      .map(({ handler }): Effect =>
        handler ? { kind: "run", symbol: handler } : unresolvedAction(type, "handler_has_no_name"),
      ),
  );
  const types = property(
    action.filter(({ kind }) => kind === "object"),
    "type",
    call,
  );
  const unknowns = [...action, ...types].filter(({ kind }) => kind === "unknown");
  return unknowns.length > 0
    ? [...effects, unresolvedAction("{}", "action_not_fixed", isOpenValue(unknowns))]
    : effects;
}

/** The calls and creations in the handlers' own code, among which are the actions that they answer with. */
export function callsInside(code: Code, handlers: readonly CodeSymbol[]): Call[] {
  const holders = new Set(handlers);
  const names = [...holders].flatMap((holder) =>
    code.body(holder).sites.flatMap(({ expr }) => {
      if (expr.kind === "new") return [expr.type.name];
      return expr.kind === "call" && expr.callee.kind === "name" ? [expr.callee.name] : [];
    }),
  );
  return code.calls(...new Set(names)).filter(({ holder }) => holders.has(holder));
}
