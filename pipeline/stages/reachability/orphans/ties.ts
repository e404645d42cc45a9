import type { BoundFile, Declaration } from "../../../../schemas/bound.ts";
import type { SymbolId, TypeRef } from "../../../../schemas/expression.ts";
import { calledByLibrary } from "./called-by-library.ts";
import { type LibraryContracts, libraryContracts } from "./library-contracts.ts";
import { type ScriptLoading, scriptLoading } from "./script-loading.ts";

/** What bears on liveness and is no edge of the graph. */
export interface Ties extends LibraryContracts, ScriptLoading {
  readonly libraryMethods: ReadonlySet<SymbolId>;
  readonly statics: ReadonlySet<SymbolId>;
  /** What a script declares for the sake of its module system or its compiler. */
  readonly scaffolding: ReadonlySet<SymbolId>;
  /** By message type: the classes that a library finds to handle it. */
  readonly handlers: ReadonlyMap<SymbolId, readonly SymbolId[]>;
}

const HANDLER = /(Handler|Consumer|Processor|Validator|Resolver|Converter)(Async|Base)?$|^IHandle/;

export function tiesOf(files: readonly BoundFile[]): Ties {
  const declarations: Declaration[] = [];
  for (const file of files) for (const declaration of file.declarations) declarations.push(declaration);
  const contracts = libraryContracts(declarations);
  const handlers = new Map<SymbolId, SymbolId[]>();
  for (const { id, bases = [], isAbstract } of declarations.filter(({ kind }) => kind === "class")) {
    const isHandler = [...(contracts.bases.get(id)?.keys() ?? [])].some((name) => HANDLER.test(name));
    if (isAbstract || !isHandler) continue;
    for (const message of bases.flatMap(({ args }) => typesIn(args?.[0])))
      handlers.set(message, [...(handlers.get(message) ?? []), id]);
  }
  return {
    ...contracts,
    ...scriptLoading(files),
    handlers,
    scaffolding: new Set(files.flatMap(scaffoldingIn)),
    libraryMethods: calledByLibrary(declarations, contracts),
    statics: new Set(declarations.filter(({ isStatic }) => isStatic).map(({ id }) => id)),
  };
}

/** A module under another name, `module.exports = { a, b }`, and additions to global or library types. */
function scaffoldingIn({ declarations }: BoundFile): SymbolId[] {
  const exported = declarations[0]?.exports;
  if (!exported) return [];
  const ambient = declarations.filter(({ kind, name }) => kind === "namespace" && !/^\p{Lu}/u.test(name));
  const found = new Set(ambient.map(({ id }) => id));
  for (const { id, name, parent = "", value } of declarations) {
    const names = value?.kind === "object" && name === "default" ? value.properties.map((it) => it.name ?? "") : [];
    const isExportList = names.length > 0 && names.every((each) => Object.hasOwn(exported, each));
    if (found.has(parent) || isExportList || (value?.kind === "name" && value.name === "*")) found.add(id);
  }
  return [...found];
}

function typesIn(type: TypeRef | undefined): SymbolId[] {
  return type?.symbol ? [type.symbol] : (type?.args?.flatMap(typesIn) ?? []);
}
