import {
  type Call,
  type Code,
  type CodeSymbol,
  isClass,
  type Plugin,
  type Registration,
  symbolsIn,
} from "../../plugin.ts";
import { libraryCalls, typeOfAtom } from "./static-types.ts";

const LIFETIMES = ["Scoped", "Transient", "Singleton"];
const METHODS = [
  ...["Add", "TryAdd", "AddKeyed", "TryAddKeyed", "Keyed", ""].flatMap((verb) => LIFETIMES.map((it) => verb + it)),
  "AddHttpClient",
  "AddDbContext",
  "AddDbContextPool",
  "ServiceDescriptor",
  "Describe",
  "Decorate",
  "TryDecorate",
];

export const microsoftDi: Plugin = {
  name: "microsoft_di",
  registrations: (code) => libraryCalls(code, ...METHODS).flatMap((call) => registered(call, code)),
};

function registered(call: Call, code: Code): Registration[] {
  const args = Array.from({ length: call.argCount }, (_, index) => call.arg(index)).flat();
  const types = [...call.typeArgs, ...args.flatMap((atom) => (atom.kind === "type" ? [atom.type] : []))];
  const [service, stated] = types.map(({ symbol }) => code.symbols.get(symbol));
  if (!service) return [];
  const results = [...args, ...code.resultOf(args)];
  // A factory may make the object, or ask the container for it by its class.
  const resolved = results.flatMap((atom) => code.symbols.get(typeOfAtom(atom)?.symbol) ?? []);
  const made: readonly CodeSymbol[] = stated ? [stated] : [...symbolsIn(results), ...resolved].filter(isClass);
  return made.map((implementation) => ({ service, implementation }));
}
