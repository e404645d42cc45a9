import {
  type Call,
  type Code,
  type CodeSymbol,
  itemsOf,
  libraryOf,
  property,
  stringsOf,
  symbolsIn,
  type Value,
} from "../../../plugin.ts";

export interface VuexModule {
  /** With a slash at its end, or empty. */
  readonly namespace: string;
  readonly options: Value;
  readonly file: CodeSymbol["file"];
  readonly registration?: Call;
  readonly actions: readonly Entry<CodeSymbol>[];
}

type Entry<Held> = readonly [name: string, held: Held];

const MAX_DEPTH = 8;

export function vuexModules(code: Code): VuexModule[] {
  const stores = code
    .calls("Store", "createStore")
    .filter((call) => call.library === "vuex" || libraryOf(call.callee()).includes("vuex"));
  const added = stores.length > 0 ? code.calls("registerModule").filter(({ target }) => !target) : [];
  return [
    ...nuxtModules(code),
    ...stores.flatMap((call) => [...modulesIn(call.arg(0), "", call), ...globbedModules(code, call)]),
    ...added.flatMap((call) => child(stringsOf(itemsOf(call.arg(0))).join("/"), call.arg(1), "", call)),
  ];
}

function modulesIn(options: Value, namespace: string, registration: Call, depth: number = 0): VuexModule[] {
  if (depth > MAX_DEPTH) return [];
  const entries = (name: string): Entry<Value>[] => entriesOf(property(options, name, registration), registration);
  return [
    { namespace, options, registration, file: registration.holder.file, actions: actionsOf(entries("actions")) },
    ...entries("modules").flatMap(([name, module]) => child(name, module, namespace, registration, depth + 1)),
  ];
}

function child(name: string, module: Value, outer: string, call: Call, depth?: number): VuexModule[] {
  const isNamespaced = property(module, "namespaced", call).some((it) => it.kind === "constant" && it.value === true);
  return modulesIn(module, isNamespaced ? `${outer}${name}/` : outer, call, depth);
}

/** A store that has its bundler load the folder `modules` names each module after its file. */
function globbedModules(code: Code, store: Call): VuexModule[] {
  const { repo, path, text } = store.holder.file.source;
  if (!/(require\.context|import\.meta\.glob\w*)\(\s*["'`]\.\/modules/.test(text)) return [];
  const folder = path.replace(/[^/]+$/, "modules/");
  return code.symbols.files
    .filter(({ source }) => source.repo === repo && source.path.startsWith(folder))
    .flatMap(({ source, bound }) => {
      const module = code.symbols.get(bound.declarations[0]?.exports?.default);
      const name = source.path.slice(folder.length).replace(/(\/index)?\.\w+$/, "");
      return module ? child(name, code.valueOf(module), "", store) : [];
    });
}

/** Nuxt 2 makes a module of each file in `store`, and has no call to register it. */
function nuxtModules(code: Code): VuexModule[] {
  return code.symbols.files.flatMap((file) => {
    const { project, source, bound } = file;
    const name = project.packages.includes("nuxt") ? /(?:^|\/)store\/(.+)\.[jt]s$/.exec(source.path)?.[1] : undefined;
    const module = code.symbols.get(bound.declarations[0]?.id);
    const actions = code.symbols.get(module?.exports?.actions);
    if (name === undefined || !actions) return [];
    const namespace = `${name}/`.replace(/(^|\/)index\/$/, "$1");
    const entries = code.valueOf(actions).flatMap((it) => (it.kind === "object" ? entriesIn(it) : []));
    return [{ namespace, options: [], file, actions: actionsOf(entries) }];
  });
}

function actionsOf(entries: readonly Entry<Value>[]): Entry<CodeSymbol>[] {
  return entries.flatMap(([name, action]) => {
    const handlers = action.flatMap((it) => (it.kind === "object" ? it.get("handler") : [it]));
    return symbolsIn(handlers).map((symbol) => [name, symbol] as const);
  });
}

function entriesIn(object: Extract<Value[number], { kind: "object" }>): Entry<Value>[] {
  return object.names().map((name) => [name, object.get(name)]);
}

/** Of an object, or of a module's exports. */
function entriesOf(value: Value, call: Call): Entry<Value>[] {
  return value.flatMap((atom): Entry<Value>[] => {
    if (atom.kind === "symbol")
      return Object.keys(atom.symbol.exports ?? {}).map((name) => [name, property([atom], name, call)]);
    return atom.kind === "object" ? entriesIn(atom) : [];
  });
}
