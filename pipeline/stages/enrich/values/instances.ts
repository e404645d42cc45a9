import type { TypeRef } from "../../../../schemas/expression.ts";
import { memoize } from "../../../graph/multimap.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";
import { typeKey } from "../code/hierarchy.ts";
import type { Call, Instance, Machine } from "./value.ts";

export function createdInstance(symbol: CodeSymbol, creation: Call): Instance {
  return { kind: "instance", symbol, typeArgs: creation.typeArgs, creation, state: { frames: new Map() } };
}

/** Objects that we did not see made are all alike, so each class has one, and its members are evaluated once. */
export function sharedInstances(): Machine["instanceOf"] {
  const instancesOf = memoize((_symbol: CodeSymbol) => new Map<string, Instance>());
  return (symbol, typeArgs: readonly TypeRef[] = [], open) => {
    const known = instancesOf(symbol);
    const key = (open ? "+" : "-") + typeArgs.map(typeKey).join(",");
    let instance = known.get(key);
    if (!instance)
      known.set(key, (instance = { kind: "instance", symbol, typeArgs, open, state: { frames: new Map() } }));
    return instance;
  };
}
