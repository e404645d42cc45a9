import type { TypeRef } from "../../../../../../schemas/expression.ts";
import { type Call, type Code, type Effect, isClass, isNull, isOpenValue, type Sink } from "../../../plugin.ts";
import { callFinder } from "../call-finder.ts";
import { ancestry, argumentsOf, elementOf, staticType, typeAt, typeOfAtom } from "../static-types.ts";
import { type Handler, runHandler } from "./message-handlers.ts";

interface Channel {
  readonly sends: readonly Call[];
  readonly handlersOf: (message: TypeRef) => readonly Handler[];
  /** A request must have a handler; nobody need listen to an event. */
  readonly needsHandler: boolean;
  /** Whether a state machine takes the message, whose transitions are not followed. */
  readonly isForStateMachine?: (message: TypeRef) => boolean;
}

/** Joins each send to the handlers of its message's type. */
export function messageSinks({ sends, handlersOf, needsHandler, isForStateMachine }: Channel, code: Code): Sink[] {
  const isFinal = (type: TypeRef | undefined): boolean => {
    const declared = code.symbols.get(type?.symbol);
    return (
      declared !== undefined &&
      !declared.isAbstract &&
      isClass(declared) &&
      code.hierarchy.subtypes(declared).length === 1
    );
  };
  const loose = sends.flatMap((call) => staticType(argumentsOf(call)[0]) ?? []).filter((type) => !isFinal(type));
  const queued = needsHandler || loose.length === 0 ? [] : queuedMessages(loose, code);
  const kept = queued.filter(({ message }) => handlersOf(message).length > 0);

  function deliver(type: TypeRef | undefined, isExact: boolean, open: boolean, call: Call): Effect[] {
    const hasOpenArgument = type?.args?.some((arg) => arg.parameter) ?? false;
    const isKnown = type?.symbol !== undefined && !hasOpenArgument && (isExact || isFinal(type) || !open);
    const handlers = isKnown ? handlersOf(type) : [];
    if (isKnown && isForStateMachine?.(type)) {
      const gap = { kind: "message", name: type.name, reason: "handled_by_state_machine" } as const;
      return [...handlers.map(runHandler), { kind: "unknown", open: false, gap }];
    }
    if (handlers.length > 0) return handlers.map(runHandler);
    // A class that has subclasses: callers may know better, and otherwise it is taken as stated.
    const declared = code.symbols.get(type?.symbol);
    const stated =
      type && declared && isClass(declared) && !declared.isAbstract && !hasOpenArgument ? handlersOf(type) : [];
    if (stated.length > 0) return [...stated.map(runHandler), { kind: "unknown", open }];
    const name = type?.name || call.name;
    if (isKnown && (isExact || isFinal(type)))
      return needsHandler
        ? [{ kind: "unknown", open: false, gap: { kind: "message", name, reason: "handler_not_found" } }]
        : [];
    const isQueue = kept.some(({ base }) => base.name === type?.name);
    const gap = isQueue ? undefined : ({ kind: "message", name, reason: "message_not_known" } as const);
    return [{ kind: "unknown", open: open || hasOpenArgument, gap }];
  }

  function read(call: Call): Effect[] {
    // A request client is made for one message; the call's own type arguments are the responses.
    const asked = call.receiverType?.name === "IRequestClient" ? call.receiverType.args?.[0] : undefined;
    if (asked) return deliver(asked, !asked.parameter, asked.parameter === true, call);
    const [first] = argumentsOf(call);
    // `Publish<IOrderPlaced>(new { ... })` names its message only as a type argument.
    if (!first || first.kind === "object")
      return deliver(call.typeArgs[0], !call.typeArgs[0]?.parameter, call.typeArgs[0]?.parameter === true, call);
    const stated = typeAt(staticType(first), call);
    if (isFinal(stated)) return deliver(stated, true, false, call);
    return call.arg(0).flatMap((atom) => {
      if (isNull(atom)) return [];
      const own = typeOfAtom(atom);
      const open = isOpenValue([atom]) || stated?.parameter === true;
      return deliver(own?.symbol ? own : stated, atom.kind === "instance" && atom.creation !== undefined, open, call);
    });
  }

  return [
    { at: sends, read },
    ...kept.map(({ call, message }) => ({ at: [call], read: () => handlersOf(message).map(runHandler) })),
  ];
}

interface Queued {
  readonly call: Call;
  readonly message: TypeRef;
  readonly base: TypeRef;
}

/**
 * Events that are made and handed over as the base type that some call publishes, as to an entity's list or an outbox.
 * Their handlers are charged to the code that raises them, since the publishing loop is shared by all.
 */
function queuedMessages(published: readonly TypeRef[], code: Code): Queued[] {
  const callAt = callFinder(code);
  const isPublished = (base: TypeRef): boolean =>
    published.some((it) => it.name === base.name && it.symbol === base.symbol);
  const events = code.classes.filter(
    (type) => type.file.isDotnet && type.bases?.length && code.hierarchy.supertypes(type).some(isPublished),
  );
  const holders = new Set(events.flatMap(({ name }) => code.sitesNamed(name).map(({ holder }) => holder)));
  return [...holders].flatMap((holder) =>
    code.body(holder).sites.flatMap(({ expr }): Queued[] => {
      const call = expr.kind === "call" && expr.args.length > 0 ? callAt(expr) : undefined;
      if (!call) return [];
      const isAdd = !call.target && (call.name === "Add" || call.name === "Enqueue");
      const bases = isAdd ? [elementOf(call.receiverType)] : (call.target?.parameters ?? []).map(({ type }) => type);
      return bases.flatMap((base, index) => {
        if (!base || !isPublished(base)) return [];
        const made = call.arg(index).filter((atom) => atom.kind === "instance" && atom.creation?.holder === holder);
        return made
          .flatMap((atom) => typeOfAtom(atom) ?? [])
          .filter((message) => ancestry(message, code).some(isPublished))
          .map((message) => ({ call, message, base }));
      });
    }),
  );
}
