// A thunk needs nothing here: calling its creator already runs it.
import {
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  evaluate,
  type Fact,
  libraryOf,
  type Plugin,
  property,
  symbolsIn,
  type Value,
} from "../../../plugin.ts";
import { mentions } from "../mentions.ts";
import { actionTypes, argumentsOf, THUNK_STAGES } from "./action-types.ts";
import {
  callsInside,
  isDispatch,
  libraryCalls,
  type Listener,
  listingsOf,
  notify,
  rootsIn,
  unreadPatterns,
} from "./listeners.ts";

const REDUX = /^(redux|react-redux|@reduxjs\/toolkit(\/.*)?)$/;
const SAGA = /^(typed-)?redux-saga|^@redux-saga\//;
const STORES = ["configureStore", "createStore", "legacy_createStore", "combineReducers", "combineSlices"];
const MATCHERS = ["isAnyOf", "isAllOf", "isPending", "isFulfilled", "isRejected", "isRejectedWithValue"];
const WATCHERS = ["takeEvery", "takeLatest", "takeLeading", "throttle", "debounce"];

export const redux: Plugin = {
  name: "redux",
  declare: (code) => (mentions(code, /redux/) ? listings(code) : []),
  sinks(code) {
    if (!mentions(code, /redux/)) return [];
    const epics = libraryCalls(code, /^redux-observable$/, "ofType");
    const listeners = [...sagas(code), ...middleware(code), ...epics.map((it) => waiting(code, it, argumentsOf(it)))];
    if (listeners.length === 0) return [];
    const certain = (action: Value, call: Call): Effect[] =>
      notify(code, listeners, action, call).filter((it) => it.kind === "run");
    return [
      {
        names: ["dispatch", "", "put", "putResolve"],
        read: (call) => (sends(call) ? notify(code, listeners, call.arg(0).filter(isAction), call) : []),
      },
      {
        at: libraryCalls(code, REDUX, "connect", "bindActionCreators"),
        read: (call) => certain(boundCreators(call), call),
      },
      {
        at: callsInside(
          code,
          epics.map(({ holder }) => holder),
        ),
        read: (call) => certain(evaluate(call.expr, call.env).filter(isAction), call),
      },
    ];
  },
};

/** A reducer names every thunk whose result it stores, and a store every reducer. Neither starts one. */
function* listings(code: Code): Iterable<Fact> {
  for (const call of libraryCalls(code, REDUX, ...MATCHERS)) yield* listingsOf(call);
  for (const call of libraryCalls(code, REDUX, ...STORES)) yield* [...listingsOf(call), ...rootsIn(argumentsOf(call))];
  for (const { holder } of libraryCalls(code, REDUX, "createAsyncThunk")) {
    for (const { member = "", expr } of code.reads(holder))
      if ([...THUNK_STAGES, "settled", "typePrefix"].includes(member)) yield { kind: "listing", expr };
  }
  const listeners = [...sagas(code), ...middleware(code)];
  yield* unreadPatterns(listeners.filter(({ registration }) => registration.name !== "take"));
  for (const { registration, handler } of listeners) {
    yield* listingsOf(registration);
    if (handler) yield { kind: "root", symbol: handler, reason: "framework" };
  }
}

function sagas(code: Code): Listener[] {
  const watchers = libraryCalls(code, SAGA, ...WATCHERS);
  const takes = libraryCalls(code, SAGA, "take");
  const watched = watchers.map((call) => {
    const first = call.name.startsWith("take") ? 0 : 1;
    return listener(code, call, call.arg(first), call.arg(first + 1), [...watchers, ...takes]);
  });
  return [...watched, ...takes.map((call) => waiting(code, call, call.arg(0)))];
}

function middleware(code: Code): Listener[] {
  const calls = code
    .calls("startListening", "startAppListening", "addListener", "addAppListener")
    .filter((call) => libraryOf(call.callee()).some((library) => REDUX.test(library)));
  return calls.map((call) => {
    const option = (name: string): Value => property(call.arg(0), name, call);
    return listener(code, call, ["actionCreator", "type", "matcher"].flatMap(option), option("effect"), calls);
  });
}

function waiting(code: Code, call: Call, pattern: Value): Listener {
  return { types: actionTypes(code, pattern, call), registration: call, handler: call.holder };
}

/** An inline function is part of its holder, which can stand for it where it registers nothing else. */
function listener(code: Code, call: Call, pattern: Value, worker: Value, all: readonly Call[]): Listener {
  const isAlone = call.holder.kind !== "file" && all.filter(({ holder }) => holder === call.holder).length === 1;
  const handler: CodeSymbol | undefined = symbolsIn(worker)[0] ?? (isAlone ? call.holder : undefined);
  return { ...waiting(code, call, pattern), handler };
}

function sends(call: Call): boolean {
  return isDispatch(call) || (call.name.startsWith("put") && SAGA.test(call.library ?? ""));
}

/** Not a thunk, nor the string that other stores take. */
function isAction({ kind }: Value[number]): boolean {
  return kind === "object" || kind === "instance" || kind === "library" || kind === "unknown";
}

function boundCreators(call: Call): Value {
  return call
    .arg(call.name === "connect" ? 1 : 0)
    .flatMap((it) => (it.kind === "object" ? it.names().flatMap(it.get) : []));
}
