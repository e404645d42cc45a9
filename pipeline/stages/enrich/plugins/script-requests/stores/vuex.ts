import {
  asText,
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  isOpenValue,
  libraryOf,
  type Plugin,
  property,
  stringsOf,
  templateText,
} from "../../../plugin.ts";
import { runTogether } from "../mentions.ts";
import { isDispatch, listingsOf, rootsIn, unresolvedAction } from "./listeners.ts";
import { mappedActions } from "./mapped-actions.ts";
import { type VuexModule, vuexModules } from "./vuex-modules.ts";

export const vuex: Plugin = {
  name: "vuex",
  *declare(code) {
    const modules = vuexModules(code);
    for (const { registration, options } of modules) {
      if (!registration) continue;
      yield* listingsOf(registration);
      yield* rootsIn(["state", "getters", "mutations"].flatMap((name) => property(options, name, registration)));
    }
    for (const mapping of modules.length > 0 ? code.calls("mapActions") : []) {
      if (!libraryOf(mapping.callee()).includes("vuex")) continue;
      const prefix = mappedNamespace(mapping);
      yield* mappedActions(code, mapping, (name) => actionsNamed(near(code, modules, mapping), prefix + name));
    }
  },
  sinks(code) {
    const modules = vuexModules(code);
    if (modules.length === 0) return [];
    return [
      { names: ["dispatch", ""], read: (call) => (isDispatch(call) ? read(near(code, modules, call), call) : []) },
    ];
  },
};

function read(modules: readonly VuexModule[], call: Call): Effect[] {
  const home = modules.find(({ actions }) => actions.some(([, action]) => isWithin(call.holder, action)));
  const isGlobal = isStore(call);
  if (modules.length === 0 || (!home && !isGlobal)) return [];
  const isRoot = property(call.arg(2), "root", call).some((it) => it.kind === "constant" && it.value === true);
  const prefix = isGlobal || isRoot ? "" : (home?.namespace ?? "");
  const types = call.arg(0).flatMap((it) => (it.kind === "object" ? it.get("type") : [it]));
  return asText(types).flatMap((type): Effect[] => {
    const [name] = stringsOf([type]);
    if (name === undefined)
      return [unresolvedAction(templateText(type.template, "{}"), "action_not_fixed", isOpenValue([type]))];
    const actions = actionsNamed(modules, prefix + name);
    if (actions.length === 0) return [unresolvedAction(prefix + name, "no_such_action")];
    return actions.map((symbol) => ({ kind: "run", symbol }));
  });
}

function near(code: Code, modules: readonly VuexModule[], { holder }: Call): VuexModule[] {
  return modules.filter(({ file }) => runTogether(code, file, holder.file));
}

function actionsNamed(modules: readonly VuexModule[], wanted: string): CodeSymbol[] {
  return modules.flatMap(({ namespace, actions }) =>
    actions.flatMap(([name, symbol]) => (namespace + name === wanted ? [symbol] : [])),
  );
}

function isWithin(symbol: CodeSymbol | undefined, outer: CodeSymbol): boolean {
  return symbol !== undefined && (symbol === outer || isWithin(symbol.owner, outer));
}

/** The store itself, as opposed to the context that an action is given. */
function isStore(call: Call): boolean {
  const on = call.expr.kind === "call" && call.expr.callee.kind === "name" ? call.expr.callee.on : undefined;
  if ((on?.kind === "name" || on?.kind === "local") && /^\$?store$/.test(on.name)) return true;
  const isContext = call.receiverType?.name.includes("Context") === true;
  return !isContext && libraryOf(call.receiver()).includes("vuex");
}

/** `mapActions("pets", [...])`, or one that came from `createNamespacedHelpers("pets")`. */
function mappedNamespace(mapping: Call): string {
  const makers = mapping.callee().flatMap((it) => (it.kind === "library" ? (it.on?.() ?? []) : []));
  const given =
    mapping.argCount > 1
      ? mapping.arg(0)
      : makers.flatMap((it) => (it.kind === "library" ? (it.call?.arg(0) ?? []) : []));
  const [name] = stringsOf(given);
  return name ? name.replace(/\/?$/, "/") : "";
}
