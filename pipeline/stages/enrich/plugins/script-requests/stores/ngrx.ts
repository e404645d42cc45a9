import {
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  evaluate,
  libraryOf,
  type Plugin,
  property,
} from "../../../plugin.ts";
import { mentions } from "../mentions.ts";
import { actionTypes, argumentsOf } from "./action-types.ts";
import {
  callsInside,
  isDispatch,
  libraryCalls,
  type Listener,
  listingsOf,
  notify,
  unreadPatterns,
} from "./listeners.ts";

const EFFECTS = /^@ngrx\/effects$/;

export const ngrx: Plugin = {
  name: "ngrx",
  *declare(code) {
    for (const call of libraryCalls(code, EFFECTS, "provideEffects")) yield* listingsOf(call);
    yield* unreadPatterns(listenersOf(code));
    const holders = [...libraryCalls(code, EFFECTS, "createEffect"), ...filters(code)].map(({ holder }) => holder);
    for (const symbol of new Set(holders)) yield { kind: "root", symbol, reason: "framework" };
  },
  sinks(code) {
    if (!mentions(code, /@ngrx\/effects/)) return [];
    const listeners = listenersOf(code);
    const answering = listeners.flatMap(({ handler }) => (handler && dispatchesResult(code, handler) ? [handler] : []));
    const answer = (call: Call): Effect[] =>
      notify(code, listeners, evaluate(call.expr, call.env), call).filter(({ kind }) => kind === "run");
    return [
      {
        names: ["dispatch"],
        read: (call) =>
          isDispatch(call) && isStore(call) ? notify(code, listeners, dispatched(code, call), call) : [],
      },
      { at: callsInside(code, answering), read: answer },
    ];
  },
};

function listenersOf(code: Code): Listener[] {
  return filters(code).map((call) => ({
    types: actionTypes(code, argumentsOf(call), call),
    registration: call,
    handler: call.holder,
  }));
}

/** Before version 7, `ofType` was a method of `Actions`. */
function filters(code: Code): Call[] {
  return code.calls("ofType").filter((call) => EFFECTS.test(call.library ?? call.receiverType?.library ?? ""));
}

function dispatched(code: Code, call: Call): ReturnType<Call["arg"]> {
  return call.arg(0).flatMap((atom) => (atom.kind === "lambda" ? code.resultOf([atom]) : [atom]));
}

function dispatchesResult(code: Code, effect: CodeSymbol): boolean {
  const options = [
    ...code
      .calls("createEffect")
      .flatMap((call) => (call.holder === effect ? property(call.arg(1), "dispatch", call) : [])),
    ...code.attributes(effect, "Effect").flatMap((call) => property(call.arg(0), "dispatch", call)),
  ];
  return !options.some((it) => it.kind === "constant" && it.value === false);
}

function isStore(call: Call): boolean {
  const injected = call.receiver().flatMap((it) => (it.kind === "library" ? (it.call?.arg(0) ?? []) : []));
  return [call.receiverType?.library, ...libraryOf([...call.receiver(), ...injected])].includes("@ngrx/store");
}
