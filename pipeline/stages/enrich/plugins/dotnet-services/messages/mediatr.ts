import type { Plugin } from "../../../plugin.ts";
import { isLibraryCall, libraryCalls } from "../static-types.ts";
import { findHandlers, type HandlersOf, indexHandlers } from "./message-handlers.ts";
import { messageSinks } from "./message-sinks.ts";

const MEDIATOR = /^(I?Mediator|ISender|IPublisher)$/;
const REQUEST_HANDLER = /^I?(Cancellable)?(Async|Stream)?(Request|Command|Query)Handler$/;
const NOTIFICATION_HANDLER = /^I?(Cancellable)?(Async)?NotificationHandler$/;

export const mediatr: Plugin = {
  name: "mediatr",
  sinks(code) {
    const [requests = [], notifications = []] = [
      ["Send", "SendAsync", "CreateStream"],
      ["Publish", "PublishAsync"],
    ].map((names) => libraryCalls(code, ...names).filter((call) => isLibraryCall(call, MEDIATOR, code)));
    if (requests.length + notifications.length === 0) return [];
    const index = (contract: RegExp): HandlersOf =>
      indexHandlers(
        findHandlers(code, ({ name, symbol }) => (!symbol && contract.test(name) ? ["Handle", "HandleCore"] : [])),
        code,
      );
    const [ofRequest, ofNotification] = [index(REQUEST_HANDLER), index(NOTIFICATION_HANDLER)];
    return [
      ...messageSinks(
        {
          sends: requests,
          needsHandler: true,
          handlersOf: (it) => ofRequest(it).find(({ length }) => length > 0) ?? [],
        },
        code,
      ),
      ...messageSinks(
        { sends: notifications, needsHandler: false, handlersOf: (it) => ofNotification(it).flat() },
        code,
      ),
    ];
  },
};
