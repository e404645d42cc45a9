// The binder knows a store's type, so calls reach its actions by themselves.
import {
  type Call,
  type Code,
  type CodeSymbol,
  type Fact,
  type Plugin,
  property,
  symbolsIn,
  type Value,
} from "../../../plugin.ts";
import { libraryCalls } from "./listeners.ts";
import { mappedActions } from "./mapped-actions.ts";

export const pinia: Plugin = {
  name: "pinia",
  *declare(code) {
    // Getting hold of a store runs none of its actions.
    for (const store of code
      .calls("defineStore")
      .filter(({ library }) => library === "pinia" || library === "global")) {
      yield* actionsOf(code, store).flatMap((it): Fact[] =>
        it.kind === "object" ? [{ kind: "listing", expr: it.expr }] : [],
      );
      yield* declarationsIn(code, store.holder);
    }
    for (const mapping of libraryCalls(code, /^pinia$/, "mapActions")) {
      const actions = mapping
        .arg(0)
        .flatMap((it) => (it.kind === "library" && it.call ? actionsOf(code, it.call) : []));
      yield* mappedActions(code, mapping, (name) => symbolsIn(property(actions, name, mapping)));
    }
  },
};

function actionsOf(code: Code, store: Call): Value {
  return [...store.arg(0), ...store.arg(1)].flatMap((it) =>
    it.kind === "object" ? it.get("actions") : code.resultOf([it]),
  );
}

/** The places where a setup store declares its functions. */
function declarationsIn(code: Code, store: CodeSymbol): Fact[] {
  return store.members
    .flatMap((member) => code.reads(member).filter(({ at }) => at.line === member.line && at.column === member.column))
    .map(({ expr }) => ({ kind: "listing", expr }));
}
