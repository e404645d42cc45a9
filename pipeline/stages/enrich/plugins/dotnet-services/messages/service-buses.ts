import { type Call, type Code, type Fact, type Plugin } from "../../../plugin.ts";
import { isLibraryCall, libraryBases, libraryCalls } from "../static-types.ts";
import { findHandlers, type Handler, indexHandlers } from "./message-handlers.ts";
import { messageSinks } from "./message-sinks.ts";

interface ServiceBus {
  readonly name: string;
  readonly contract: RegExp;
  readonly method: string;
  readonly endpoint: RegExp;
  readonly sends: readonly string[];
}

export const massTransit = serviceBus({
  name: "masstransit",
  contract: /^IConsumer$/,
  method: "Consume",
  endpoint: /^(IBus|IBusControl|IPublishEndpoint|ISendEndpoint|ISendEndpointProvider|ConsumeContext|IRequestClient)$/,
  sends: ["Publish", "Send", "GetResponse"],
});

export const nServiceBus = serviceBus({
  name: "nservicebus",
  contract: /^(IHandleMessages|IAmStartedByMessages)$/,
  method: "Handle",
  endpoint: /^(IBus|IMessageSession|IEndpointInstance|IMessageHandlerContext|IPipelineContext|ITransactionalSession)$/,
  sends: ["Publish", "Send", "SendLocal", "Reply"],
});

function serviceBus({ name, contract, method, endpoint, sends }: ServiceBus): Plugin {
  const handlersIn = (code: Code): Handler[] =>
    findHandlers(code, (it) => (!it.symbol && contract.test(it.name) ? [method] : []));
  const isSend = (call: Call, code: Code): boolean =>
    isLibraryCall(call, endpoint, code) ||
    (!call.receiverType?.name && call.receiver().some((it) => it.kind === "library" && it.name === "GetSendEndpoint"));
  return {
    name,
    // Messages also arrive from outside the estate.
    declare: (code) => handlersIn(code).map((it): Fact => ({ kind: "root", symbol: it.method, reason: "consumer" })),
    sinks(code) {
      const handlers = handlersIn(code);
      const events = code.classes
        .filter((type) => libraryBases(type, /^MassTransitStateMachine$/, code).length > 0)
        .flatMap(({ members }) => members.flatMap(({ type }) => (type?.name === "Event" ? (type.args ?? []) : [])));
      if (handlers.length + events.length === 0) return [];
      const handlersOf = indexHandlers(handlers, code);
      return messageSinks(
        {
          sends: libraryCalls(code, ...sends).filter((call) => isSend(call, code)),
          needsHandler: false,
          isForStateMachine: (message) => events.some(({ symbol }) => symbol === message.symbol),
          handlersOf: (message) => handlersOf(message, (it) => `${it.namespace}.${it.qualifiedName}`).flat(),
        },
        code,
      );
    },
  };
}
