import type { CallExpr, Expr } from "../../../../../../schemas/expression.ts";
import {
  type Call,
  type Code,
  type CodeSymbol,
  declaringType,
  evaluate,
  memoize,
  property,
  scopesOf,
  stringsOf,
  union,
  type Value,
} from "../../../plugin.ts";
import type { Env } from "../constructor-chain.ts";
import { withOptions } from "./with-options.ts";

/** A client that the container hands out with its address set. */
interface Registered {
  readonly holder: CodeSymbol;
  /** The ids of the types that get it, and its name; empty for the one that everything else gets. */
  readonly keys: readonly string[];
  readonly address: Value;
}

const registeredClients = memoize((code: Code): Registered[] => [
  ...code.calls("AddHttpClient", "AddRefitClient").flatMap((call) => configuredBy(call, code)),
  ...code
    .calls("HttpClient")
    .filter(isMadeByContainer)
    .map((call) => ({
      holder: call.holder,
      keys: [],
      address: property(call.init(), "BaseAddress", call),
    })),
]);

function isMadeByContainer({ env }: Call): boolean {
  const { scope } = env.point;
  const callee = scope.kind === "lambda" ? scope.passedTo?.callee : undefined;
  return (
    callee?.kind === "name" && /^Add(Scoped|Singleton|Transient)$/.test(callee.name) && !callee.typeArgs?.[0]?.symbol
  );
}

function configuredBy(registration: Call, code: Code): Registered[] {
  const isOwn = ({ scope }: Env["point"]): boolean =>
    scopesOf(scope).some((it) => it.kind === "lambda" && startsFrom(it.passedTo, registration.expr));
  const writes = code
    .body(registration.holder)
    .assignments.filter((write) => write.to.kind === "name" && write.to.name === "BaseAddress" && isOwn(write));
  if (writes.length === 0) return [];
  const isGeneric = (call: Call): boolean => call.typeArgs.some(({ parameter }) => parameter);
  return code.contexts(registration, isGeneric).flatMap((call) => {
    const keys = [...call.typeArgs.flatMap(({ symbol }) => symbol ?? []), ...stringsOf(call.arg(0, "name"))];
    const address = union(writes.map((point) => evaluate(point.value, { frame: call.env.frame, point })));
    return keys.length > 0 ? [{ holder: call.holder, keys, address }] : [];
  });
}

/** Whether a call is `start`, or is chained behind it. */
function startsFrom(call: CallExpr | undefined, start: Expr): boolean {
  let link: Expr | undefined = call;
  while (link !== start && link?.kind === "call" && link.callee.kind === "name")
    link = link.callee.target ? link.args[0] : link.callee.on;
  return link === start;
}

/** The addresses with which a type's or a name's client is registered, in the programs that hold `user`. */
export function registeredAddress(keys: readonly string[], user: CodeSymbol, code: Code): Value {
  const fitting = registeredClients(code).filter(
    (it) =>
      (keys.length > 0 ? it.keys.some((key) => keys.includes(key)) : it.keys.length === 0) &&
      code.projects.runTogether(it.holder.file.project, user.file.project),
  );
  return union(fitting.map(({ address, holder }) => withOptions(address, holder, code)));
}

/** The base address of the `HttpClient` that a call is made on; empty where the code gives none. */
export function baseAddressOf(call: Call, code: Code): Value {
  const { holder } = call;
  const receiver = call.receiver();
  const assigned = property(
    receiver.filter((atom) => atom.kind === "library" || atom.patches),
    "BaseAddress",
    call,
  );
  if (assigned.length > 0) return withOptions(assigned, holder, code);
  const made = receiver.flatMap((atom) => (atom.kind === "library" && atom.call ? [atom.call] : []));
  if (made.length > 0) {
    const names = made.flatMap((it) => (it.name === "CreateClient" ? stringsOf(it.arg(0)) : []));
    return names.length > 0 ? registeredAddress(names, holder, code) : [];
  }
  for (let frame: Env["frame"] | undefined = call.env.frame; frame; frame = frame.call?.env.frame) {
    const types = [
      ...frame.self().flatMap((it) => (it.kind === "instance" ? [it.symbol] : [])),
      declaringType(frame.holder),
    ];
    const ids = types.flatMap((type) => type?.id ?? []);
    const typed = ids.length > 0 ? registeredAddress(ids, holder, code) : [];
    if (typed.length > 0) return typed;
  }
  return registeredAddress([], holder, code);
}
