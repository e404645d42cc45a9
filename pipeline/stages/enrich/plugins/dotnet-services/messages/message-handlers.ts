import type { TypeRef } from "../../../../../../schemas/expression.ts";
import { type Code, type CodeSymbol, type Effect, groupBy } from "../../../plugin.ts";
import { ancestry } from "../static-types.ts";

export interface Handler {
  readonly message: TypeRef;
  readonly type: CodeSymbol;
  readonly method: CodeSymbol;
}

/** The classes that implement a handler's contract, whose first type argument is the message. */
export function findHandlers(code: Code, methodsOf: (contract: TypeRef) => readonly string[]): Handler[] {
  return code.classes.flatMap((type) => {
    if (type.isAbstract || !type.file.isDotnet || !type.bases?.length) return [];
    return code.hierarchy.supertypes(type).flatMap((contract) => {
      const message = contract.args?.[0];
      const names = message && contract.symbol !== type.id ? methodsOf(contract) : [];
      if (!message || names.length === 0) return [];
      const methods = code.hierarchy
        .membersOf(type)
        .filter(({ name, body }) => body && names.includes(name.slice(name.lastIndexOf(".") + 1)));
      const taking = methods.filter((method) => mentions(method.parameters?.[0]?.type, message));
      const generic = methods.filter((method) => mentions(method.parameters?.[0]?.type));
      return (taking.length > 0 ? taking : generic).map((method) => ({ message, type, method }));
    });
  });
}

/** Whether a parameter's type is or wraps the message or, without one, a type parameter. */
function mentions(type: TypeRef | undefined, message?: TypeRef): boolean {
  if (!type) return false;
  const isIt = message ? !type.parameter && fits(type, message) : type.parameter === true;
  return isIt || (type.args?.some((arg) => mentions(arg, message)) ?? false);
}

function fits(a: TypeRef, b: TypeRef): boolean {
  if (a.parameter || b.parameter || !a.name || !b.name) return true;
  if ((a.symbol ?? a.name.toLowerCase()) !== (b.symbol ?? b.name.toLowerCase())) return false;
  return (a.args ?? []).every((arg, index) => !b.args?.[index] || fits(arg, b.args[index]));
}

/** What two services' own copies of a message have to share. Without it, only the very same type matches. */
type WireName = (message: CodeSymbol) => string;

/** The handlers of a message's type, then those of each of its bases. */
export type HandlersOf = (message: TypeRef, wireName?: WireName) => Handler[][];

export function indexHandlers(handlers: readonly Handler[], code: Code): HandlersOf {
  const byName = groupBy(
    handlers.filter(({ message }) => !message.parameter),
    ({ message }) => message.name,
  );
  function isCopy(a: TypeRef, b: TypeRef, wireName: WireName | undefined): boolean {
    const [sent, handled] = [code.symbols.get(a.symbol), code.symbols.get(b.symbol)];
    return Boolean(
      sent && handled && sent.file.project !== handled.file.project && wireName && wireName(sent) === wireName(handled),
    );
  }
  return (message, wireName) =>
    ancestry(message, code).map((type, depth) =>
      (byName.get(type.name) ?? []).filter(
        (it) => fits(it.message, type) || (depth === 0 && isCopy(type, it.message, wireName)),
      ),
    );
}

export function runHandler({ method, type }: Handler): Effect {
  return { kind: "run", symbol: method, self: type };
}
