// `Publish<T>(T message)` calls an `IHandler<T>`, and which handlers that means is known only at its callers.
import type { TypeRef } from "../../../../schemas/expression.ts";
import type { Site } from "../code/body.ts";
import { hasParameter } from "../code/hierarchy.ts";
import type { Effect, Sink } from "../plugin.ts";
import type { Call, Machine } from "../values/value.ts";
import { viewCall } from "../values/view-call.ts";
import type { Callee, Dispatch } from "./dispatch.ts";

/** Whether a call's receiver is written in a type parameter of the method around it. */
export function waitsForTypeArgument(site: Site): boolean {
  const { typeParameters, file } = site.holder;
  if (!typeParameters?.length || !file.isDotnet || file.isTest || site.expr.kind !== "call") return false;
  const isOwn = (type: TypeRef): boolean =>
    type.parameter ? typeParameters.includes(type.name) : (type.args?.some(isOwn) ?? false);
  return site.name?.onType?.args?.some(isOwn) ?? false;
}

/** A generic class serves every type argument, so it need not wait. */
export function servesOneType({ self }: Callee): boolean {
  return self !== undefined && !self.typeParameters?.length;
}

/** Such calls as a sink, so that each caller reaches the implementations for its own type argument. */
export function genericDispatch(machine: Machine, dispatch: Dispatch): Sink {
  const calleesOf = ({ target, receiverType, holder }: Call): Callee[] =>
    target ? dispatch(target, receiverType, holder.file).filter(servesOneType) : [];
  const at = machine.code.symbols.all
    .filter(({ typeParameters, body }) => typeParameters?.length && body)
    .flatMap((holder) => machine.code.body(holder).sites.filter(waitsForTypeArgument))
    .map((site) => viewCall(site.expr, { frame: machine.restingFrame(site.holder), point: site }))
    .filter((call) => calleesOf(call).length > 0);
  const read = (call: Call): Effect[] => [
    ...calleesOf(call).map(({ symbol, self }): Effect => ({
      kind: "run",
      symbol,
      self,
      confidence: isKnown(call.receiverType) ? "inferred" : "possible",
    })),
    { kind: "unknown", open: hasParameter(call.receiverType) },
  ];
  return { at, read };
}

function isKnown(type: TypeRef | undefined): boolean {
  return (
    type !== undefined &&
    !type.parameter &&
    type.name !== "" &&
    type.name !== "?" &&
    (type.args?.every(isKnown) ?? true)
  );
}
