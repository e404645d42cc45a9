import { type Node as JsonNode, type ParseError, parseTree as parseJson, printParseErrorCode } from "jsonc-parser";
import { type Alias, isAlias, isMap, isNode, isScalar, isSeq, parseDocument, visit } from "yaml";
import type { Position } from "../../../../../schemas/expression.ts";
import type { ImportFile } from "../../../../../schemas/imports.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import { memoize } from "../../../../graph/multimap.ts";

/** A value of JSON or YAML. Its parts are made when asked for, so aliases are never expanded. */
export interface Tree {
  readonly text: string | undefined;
  /** Where its key starts and its value ends, in characters. */
  readonly start: number;
  readonly end: number;
  /** A list's items are keyed by their index. */
  parts(): ReadonlyMap<string, Tree>;
}

export interface ParsedFile {
  readonly file: ImportFile;
  readonly text: string;
  readonly root: Tree;
  positionAt(offset: number): Position;
}

const MAX_JSON_MEGABYTES = 64;
const MAX_YAML_MEGABYTES = 16;
const MAX_MERGED_MAPS = 100;
const FIX = "Give an OpenAPI 3 or Swagger 2 document, in JSON or YAML.";

export function parseTree(file: ImportFile): ParsedFile {
  refuseAbove(MAX_JSON_MEGABYTES, file);
  const text = file.text();
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);

  function positionAt(offset: number): Position {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  // The parsers' own messages quote the text, which may hold a secret.
  const fault = (format: string, code: string, offset: number): UserError =>
    new UserError(`${file.name} is not valid ${format}: ${code} on line ${positionAt(offset).line}.`, FIX);

  function parse(): Tree {
    if (/\.jsonc?$/i.test(file.name) || (!/\.ya?ml$/i.test(file.name) && /^\s*\{/.test(text))) {
      const errors: ParseError[] = [];
      const root = parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
      if (errors[0]) throw fault("JSON", printParseErrorCode(errors[0].error), errors[0].offset);
      return jsonTree(root, 0);
    }
    refuseAbove(MAX_YAML_MEGABYTES, file);
    const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
    const [error] = document.errors;
    if (error) throw fault("YAML", error.code, error.pos[0]);
    const anchors = new Map<string, unknown>();
    const targets = new Map<Alias, unknown>();
    visit(document, {
      Node(_, node) {
        if (isAlias(node)) targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
    return yamlTree(document.contents, targets);
  }

  try {
    return { file, text, root: parse(), positionAt };
  } catch (error) {
    throw error instanceof RangeError ? new UserError(`${file.name} is nested too deeply to read.`, FIX) : error;
  }
}

function refuseAbove(megabytes: number, { name, size }: ImportFile): void {
  if (size <= megabytes * 2 ** 20) return;
  throw new UserError(`${name} is larger than ${megabytes} MB.`, "Split the document, or leave out its schemas.");
}

function jsonTree(node: JsonNode | undefined, start: number): Tree {
  const value: unknown = node?.value;
  let parts: Map<string, Tree> | undefined;
  const partOf = (child: JsonNode, index: number): [string, Tree] =>
    child.type === "property"
      ? [String(child.children?.[0]?.value), jsonTree(child.children?.[1], child.offset)]
      : [String(index), jsonTree(child, child.offset)];
  return {
    text: typeof value === "string" || typeof value === "number" ? String(value) : undefined,
    start,
    end: node ? node.offset + node.length : start,
    parts: () => (parts ??= new Map(node?.children?.map(partOf))),
  };
}

function yamlTree(root: unknown, targets: ReadonlyMap<Alias, unknown>): Tree {
  const resolved = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);
  const textOf = (node: unknown): string | undefined => (isScalar(node) ? String(node.value) : undefined);
  const rangeOf = (node: unknown): readonly number[] => (isNode(node) && node.range) || [];

  const partsOf = memoize((node: unknown): Map<string, Tree> => {
    if (isSeq(node)) return new Map(node.items.map((item, index) => [String(index), treeOf(item, item)]));
    const parts = new Map<string, Tree>();
    const maps = new Set([node]);
    for (const map of maps) {
      for (const { key, value } of isMap(map) ? map.items : []) {
        const name = textOf(resolved(key)) ?? "";
        if (name !== "<<") {
          if (map === node || !parts.has(name)) parts.set(name, treeOf(value, key));
          continue;
        }
        for (const merged of isSeq(value) ? value.items : [value])
          if (maps.size < MAX_MERGED_MAPS) maps.add(resolved(merged));
      }
    }
    return parts;
  });

  function treeOf(node: unknown, key: unknown): Tree {
    const [start = 0] = rangeOf(key);
    const [, end = start] = rangeOf(node);
    return { text: textOf(resolved(node)), start, end, parts: () => partsOf(resolved(node)) };
  }
  return treeOf(root, root);
}
