import type { TypeRef } from "../../../../../../schemas/expression.ts";
import {
  type Call,
  type Code,
  type CodeSymbol,
  declaringType,
  type Fact,
  isCallable,
  type Plugin,
} from "../../../plugin.ts";
import { ancestry, withAsync } from "../static-types.ts";
import { findHandlers, type Handler, indexHandlers } from "./message-handlers.ts";
import { messageSinks } from "./message-sinks.ts";

const BUS = /(Bus|Mediator|Dispatcher|EventPublisher|EventAggregator|DomainEvents)$/;
const CONTRACT = /^I\w*(Handler|Consumer|Listener|Subscriber)$|^IHandles?$/;
const SENDS = withAsync("Publish", "Send", "Dispatch", "Raise", "RaiseEvent", "PublishEvent", "SendCommand", "Query");

/** A bus that the estate declares itself, with handlers that name their message as a type argument. */
export const eventBus: Plugin = {
  name: "event_bus",
  declare(code) {
    const handlers = handlersIn(code);
    if (handlers.length === 0 || sendsIn(code).length === 0) return [];
    const subscribed = new Set(
      code
        .calls("AddSubscription", ...withAsync("Subscribe"))
        .flatMap(({ typeArgs }) => typeArgs.map(({ symbol }) => symbol)),
    );
    return [
      ...handlers.flatMap(({ type, method }): Fact[] =>
        subscribed.has(type.id) ? [{ kind: "root", symbol: method, reason: "consumer" }] : [],
      ),
      ...deliveries(handlers, code).map(({ expr }): Fact => ({ kind: "listing", expr })),
    ];
  },
  sinks(code) {
    const handlers = handlersIn(code);
    const sends = handlers.length > 0 ? sendsIn(code) : [];
    if (sends.length === 0) return [];
    const handlersOf = indexHandlers(handlers, code);
    // Between services a message travels under its name, and each side declares its own copy.
    const remote = sends.filter(({ receiverType }) => receiverType?.name.endsWith("Bus"));
    const local = sends.filter((call) => !remote.includes(call));
    return [
      ...messageSinks(
        { sends: remote, needsHandler: false, handlersOf: (it) => handlersOf(it, ({ name }) => name).flat() },
        code,
      ),
      ...messageSinks({ sends: local, needsHandler: false, handlersOf: (it) => handlersOf(it).flat() }, code),
    ];
  },
};

function handlersIn(code: Code): Handler[] {
  return findHandlers(code, ({ name, symbol }) => {
    const contract = CONTRACT.test(name) ? code.symbols.get(symbol) : undefined;
    const takesMessage = (it: CodeSymbol): boolean =>
      isCallable(it) && it.parameters?.[0]?.type?.name === contract?.typeParameters?.[0];
    return contract?.members.filter(takesMessage).map((method) => method.name) ?? [];
  });
}

function sendsIn(code: Code): Call[] {
  return code.calls(...SENDS).filter((call) => {
    if (!call.holder.file.isDotnet || !call.target || call.argCount === 0) return false;
    return ancestry(call.receiverType, code).some(isOwnBus) && !isInsideBus(call.holder, code);
  });
}

function isOwnBus({ name, symbol }: TypeRef): boolean {
  return symbol !== undefined && BUS.test(name);
}

function isInsideBus(holder: CodeSymbol, code: Code): boolean {
  const type = declaringType(holder);
  return type !== undefined && code.hierarchy.supertypes(type).some(isOwnBus);
}

/** The bus's own call to whichever handler it looked up, which would join every send to every handler. */
function deliveries(handlers: readonly Handler[], code: Code): Call[] {
  return code
    .calls(...new Set(handlers.map(({ method }) => method.name)))
    .filter(
      ({ target, holder }) =>
        target?.owner?.kind === "interface" && CONTRACT.test(target.owner.name) && isInsideBus(holder, code),
    );
}
