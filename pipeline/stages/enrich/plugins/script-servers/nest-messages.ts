import {
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  isOpenValue,
  itemsOf,
  type Plugin,
  type Sink,
  stringsOf,
  symbolsIn,
  typeNamesOf,
} from "../../plugin.ts";
import { nestDecorators } from "./nest-modules.ts";
import { isLibraryMethod } from "./uses-library.ts";

const BUS = /^(Command|Query|Event)Bus$/;

export const nestMessages: Plugin = {
  name: "nest_messages",
  sinks: (code) => [...events(code), ...buses(code)],
};

function events(code: Code): Sink[] {
  const listeners = code.classes.flatMap((self) =>
    self.members.flatMap((symbol) =>
      nestDecorators(code, symbol, "OnEvent")
        .flatMap((call) => stringsOf(itemsOf(call.arg(0))))
        .map((pattern) => ({ symbol, self, pattern })),
    ),
  );
  if (listeners.length === 0) return [];
  function read(call: Call): Effect[] {
    const names = stringsOf(call.arg(0));
    const gap = { kind: "message", name: call.name, reason: "event_not_fixed" } as const;
    if (names.length === 0) return [{ kind: "unknown", open: isOpenValue(call.arg(0)), gap }];
    return listeners
      .filter(({ self, pattern }) => runsWith(call, self, code) && names.some((name) => fits(pattern, name)))
      .map(({ symbol, self }) => ({ kind: "run", symbol, self }));
  }
  const emits = code.calls("emit", "emitAsync").filter(isLibraryMethod);
  return [{ at: emits.filter((call) => typeNamesOf(call).includes("EventEmitter2")), read }];
}

/** `*` stands for one part of a name, and `**` for all that follow. */
function fits(pattern: string, name: string): boolean {
  const [wanted, parts] = [pattern.split("."), name.split(".")];
  const isOpenEnded = wanted.at(-1) === "**";
  return (
    (isOpenEnded || wanted.length === parts.length) &&
    wanted.every((it, index) => /^\*+$/.test(it) || it === parts[index])
  );
}

function buses(code: Code): Sink[] {
  const handlers = code.classes.flatMap((self) =>
    nestDecorators(code, self, "CommandHandler", "QueryHandler", "EventsHandler").flatMap((call) => {
      const name = call.name === "EventsHandler" ? "handle" : "execute";
      const symbol = code.hierarchy.membersOf(self).find((it) => it.name === name);
      const messages = Array.from({ length: call.argCount }, (_, index) => symbolsIn(call.arg(index))).flat();
      return symbol ? [{ symbol, self, messages }] : [];
    }),
  );
  if (handlers.length === 0) return [];
  function read(call: Call): Effect[] {
    const sent = itemsOf(call.arg(0));
    const types = [
      ...symbolsIn(sent),
      ...sent.flatMap((it) => (it.kind === "unknown" ? (code.symbols.get(it.type?.symbol) ?? []) : [])),
    ];
    const found = handlers.filter(
      ({ self, messages }) => runsWith(call, self, code) && messages.some((it) => types.includes(it)),
    );
    if (found.length > 0) return found.map(({ symbol, self }) => ({ kind: "run", symbol, self }));
    // An event may have no listener, but a command needs its handler.
    if (call.name !== "execute" && types.length > 0 && !isOpenValue(sent)) return [];
    const gap = { kind: "message", name: types[0]?.name ?? call.name, reason: "handler_not_found" } as const;
    return [{ kind: "unknown", open: isOpenValue(sent), gap }];
  }
  const isBus = (call: Call): boolean =>
    call.name === "apply"
      ? symbolsIn(call.receiver()).some((it) => code.derivesFrom(it, "AggregateRoot"))
      : typeNamesOf(call).some((name) => BUS.test(name));
  return [{ at: code.calls("execute", "publish", "publishAll", "apply").filter(isLibraryMethod).filter(isBus), read }];
}

function runsWith({ holder }: Call, handler: CodeSymbol, code: Code): boolean {
  return code.projects.runTogether(holder.file.project, handler.file.project);
}
