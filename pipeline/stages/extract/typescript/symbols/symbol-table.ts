import type { ts } from "../compiler.js";
import type { FileKey } from "../../../../../schemas/estate.ts";
import type { SymbolId } from "../../../../../schemas/expression.ts";
import type { SymbolKind } from "../../../../../schemas/vocabulary.ts";

/** One declaration. It follows from its file's syntax alone, so every project gives it the same id. */
export interface ScriptSymbol {
  readonly id: SymbolId;
  readonly kind: SymbolKind;
  readonly name: string;
  readonly qualifiedName: string;
  readonly parent: ScriptSymbol | undefined;
  readonly node: ts.Node;
  readonly nameNode: ts.Node;
  /** Its function, or its getter and setter. */
  readonly functions: ts.SignatureDeclaration[];
  readonly initializer: ts.Expression | undefined;
  /** Its initialiser, if it has one, is bound where it stands in the enclosing body. */
  readonly inline: boolean;
  /** For the constructor of a single-file component: the top-level statements that are its body. */
  readonly statements?: readonly ts.Statement[] | undefined;
}

interface Draft {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly parent: ScriptSymbol;
  readonly node: ts.Node;
  readonly nameNode?: ts.Node | undefined;
  /** Names between the parent and this one that are no symbols, such as the keys of nested objects. */
  readonly path?: readonly string[];
  /** Tells it from a namesake in the id only. */
  readonly mark?: "static" | "return" | "object" | undefined;
  readonly fn?: ts.SignatureDeclaration | undefined;
  readonly initializer?: ts.Expression | undefined;
  readonly inline?: boolean;
  readonly statements?: readonly ts.Statement[];
}

export interface SymbolTable {
  readonly file: ScriptSymbol;
  readonly symbols: readonly ScriptSymbol[];
  readonly byNode: Map<ts.Node, ScriptSymbol>;
  /** Names by which a member access can reach a symbol, beside the symbols' own. */
  readonly aliases: Set<string>;
  /** For overloads and merged declarations, which share an id. */
  readonly add: (draft: Draft) => ScriptSymbol;
  /** Declines a namesake in the same parent, which then stays part of that parent's body. */
  readonly addUnique: (draft: Draft) => ScriptSymbol | undefined;
  readonly find: (draft: Draft) => ScriptSymbol | undefined;
}

const SUFFIXES: Partial<Record<SymbolKind, string>> = {
  function: "().",
  method: "().",
  constructor: "().",
  class: "#",
  interface: "#",
  component: "<>#",
  template: "<>.",
  enum: "#",
  type_alias: "#",
  namespace: "/",
};

export function fileIdentity(key: FileKey): Pick<ScriptSymbol, "id" | "kind" | "name" | "qualifiedName"> {
  const [repo, ...parts] = key.split("/");
  const path = parts.join("/");
  return { id: `ts ${repo} ${path}/`, kind: "file", name: parts.at(-1) ?? key, qualifiedName: path };
}

export function symbolTable(source: ts.SourceFile, key: FileKey): SymbolTable {
  const file: ScriptSymbol = {
    ...fileIdentity(key),
    parent: undefined,
    node: source,
    nameNode: source,
    functions: [],
    initializer: undefined,
    inline: false,
  };
  const symbols = [file];
  const byNode = new Map<ts.Node, ScriptSymbol>([[source, file]]);
  const byId = new Map<SymbolId, ScriptSymbol>();

  function add(draft: Draft): ScriptSymbol {
    const { kind, name, parent, node, nameNode = node, path = [], fn, initializer, inline = false, statements } = draft;
    const id = idOf(draft);
    const qualifiedName = [...(parent === file ? [] : [parent.qualifiedName]), ...path, name].join(".");
    const functions = fn ? [fn] : [];
    const symbol = {
      id,
      kind,
      name,
      qualifiedName,
      parent,
      node,
      nameNode,
      functions,
      initializer,
      inline,
      statements,
    };
    symbols.push(symbol);
    byNode.set(node, symbol);
    if (fn) byNode.set(fn, symbol);
    if (!byId.has(id)) byId.set(id, symbol);
    return symbol;
  }

  const find = (draft: Draft): ScriptSymbol | undefined => byId.get(idOf(draft));
  return { file, symbols, byNode, aliases: new Set(), add, find, addUnique: (it) => (find(it) ? undefined : add(it)) };
}

function idOf({ kind, name, parent, path = [], mark }: Draft): SymbolId {
  const names = [...path, name].map((it) => (/^#?[\p{ID_Continue}$]+$/u.test(it) ? it : JSON.stringify(it)));
  const suffix = Object.hasOwn(SUFFIXES, kind) ? SUFFIXES[kind] : ".";
  return `${parent.id}${mark ? `${mark}:` : ""}${names.join(".")}${suffix}`;
}
