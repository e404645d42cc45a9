import type { SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { firstSegment } from "./first-segment.ts";
import type { RuleContext } from "./rule.ts";

export interface RouteRow extends SymbolRow {
  /** Its own symbol where the handler is inline. */
  readonly handler: number;
  readonly start: string;
  readonly showsPage: boolean;
  readonly clients: readonly SymbolRow[];
}

/** Paths that probes, browsers and other people's servers ask for. */
export const CALLED_FROM_OUTSIDE =
  /^\S+ \/$|\/(health(z|checks?)?|alive|live(ness|z)|read(y|iness|yz)|ping|metrics|error|\.well-known|[\w-]*(webhook|callback))(\/|$)/i;

export function readRoute(row: SymbolRow, { symbols, incoming, outgoing }: RuleContext): RouteRow {
  const handlers = outgoing(row.symbol).flatMap(({ relation, target }) => (relation === "handled_by" ? [target] : []));
  const clients = incoming(row.symbol)
    .filter(({ relation }) => relation === "requests")
    .map(({ source }) => cell(symbols, source));
  // Middleware is a handler too, and is shared. The route stands where its last handler does.
  const handler = handlers.find((each) => symbols[each]?.file === row.file && symbols[each].line === row.line);
  return {
    ...row,
    handler: handler ?? row.symbol,
    start: firstSegment(row.name),
    showsPage: handlers.some((each) => [...incoming(each), ...outgoing(each)].some((it) => it.relation === "renders")),
    clients: clients.filter(({ is_test }) => !is_test),
  };
}
