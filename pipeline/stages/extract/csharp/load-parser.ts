import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import type { Node } from "./node.ts";
import { REPAIRS } from "./repair-node.ts";
import { hideElementNames } from "./hide-element-names.ts";

export interface Parsed {
  readonly root: Node;
  /** Offsets where the text is not C#. */
  readonly errors: readonly number[];
}

export type Parse = (text: string) => Parsed;

const GRAMMAR = "tree-sitter-c_sharp.wasm";
const NO_CHILDREN: Node[] = [];
const LEAVES = new Set(["identifier", "predefined_type", "modifier", "string_literal", "character_literal"]);
const TRIVIA = /^(comment|preproc_(region|endregion|pragma|nullable|line|warning|error)|(shebang|ignored)_directive)$/;

let loaded: Promise<Parse> | undefined;

export function loadParser(): Promise<Parse> {
  return (loaded ??= createParser());
}

async function createParser(): Promise<Parse> {
  const shipped = new URL(GRAMMAR, import.meta.url);
  const grammar = existsSync(shipped)
    ? shipped
    : createRequire(import.meta.url).resolve(`tree-sitter-c-sharp/${GRAMMAR}`);
  await Parser.init();
  const language = await Language.load(await readFile(grammar));
  const parser = new Parser().setLanguage(language);
  const kinds = Array.from(language.types, (type, id) => ({
    type,
    isToken: !language.nodeTypeIsNamed(id),
    isLeaf: LEAVES.has(type),
    isTrivia: TRIVIA.test(type),
    repair: REPAIRS.get(type),
  }));
  const error = { type: "ERROR", isToken: false, isLeaf: false, isTrivia: false, repair: undefined };

  function copy(cursor: TreeCursor, errors: number[] | undefined): Node | undefined {
    const kind = kinds[cursor.nodeTypeId] ?? error;
    if (kind.isTrivia) return undefined;
    if (errors && (kind === error || cursor.nodeIsMissing)) errors.push(cursor.startIndex);
    const { type, isToken } = kind;
    if (isToken) return { type, field: null, isToken, start: 0, end: 0, children: NO_CHILDREN };
    const { currentFieldName: field, startIndex: start, endIndex: end } = cursor;
    if (kind.isLeaf || !cursor.gotoFirstChild()) return { type, field, isToken, start, end, children: NO_CHILDREN };
    const children: Node[] = [];
    do {
      const next = copy(cursor, errors);
      if (next) children.push(next);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    const node = { type, field, isToken, start, end, children };
    return kind.repair?.(node) ?? node;
  }

  return (text) => {
    const tree = parser.parse(hideElementNames(text));
    if (!tree) throw new Error("The C# parser returned no tree.");
    const cursor = tree.walk();
    try {
      const errors: number[] = [];
      const root = copy(cursor, tree.rootNode.hasError ? errors : undefined);
      if (!root) throw new Error("The C# parser returned an empty tree.");
      return { root, errors };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}
