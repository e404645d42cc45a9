import {
  type Call,
  type Code,
  type CodeSymbol,
  isClass,
  type Plugin,
  type Registration,
  symbolsIn,
} from "../../plugin.ts";

const LIFETIMES = ["Scoped", "Transient", "Singleton"];
const METHODS = [
  ...["Add", "TryAdd", "AddKeyed", "TryAddKeyed", ""].flatMap((verb) => LIFETIMES.map((it) => verb + it)),
  "AddHttpClient",
];

export const microsoftDi: Plugin = {
  name: "microsoft_di",
  registrations: (code) =>
    code
      .calls(...METHODS)
      .filter((call) => !call.target)
      .flatMap((call) => registered(call, code)),
};

function registered(call: Call, code: Code): Registration[] {
  const args = Array.from({ length: call.argCount }, (_, index) => call.arg(index)).flat();
  const types = [...call.typeArgs, ...args.flatMap((atom) => (atom.kind === "type" ? [atom.type] : []))];
  const [service, stated] = types.map(({ symbol }) => code.symbols.get(symbol));
  if (!service) return [];
  const made: readonly CodeSymbol[] = stated ? [stated] : symbolsIn([...args, ...code.resultOf(args)]).filter(isClass);
  return made.map((implementation) => ({ service, implementation }));
}
