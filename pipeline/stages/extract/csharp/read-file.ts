import {
  type FileFacts,
  type NamespaceFact,
  type TypeFact,
  unpackPosition,
  type UsingFact,
} from "../../../../schemas/csharp-facts.ts";
import type { Visibility } from "../../../../schemas/vocabulary.ts";
import type { Parsed } from "./load-parser.ts";
import { measure } from "./measure.ts";
import { child, childrenOf, field, identifierOf, type Node, operands, type Source, textOf } from "./node.ts";
import { readExpression } from "./read-expression.ts";
import { readDeclaration, readMembers, readPrimary } from "./read-members.ts";
import { readAttributes } from "./read-signature.ts";
import { readStatements } from "./read-statement.ts";
import { readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";

const MAX_ERRORS = 3;
const TYPE_KINDS: ReadonlyMap<string, TypeFact["kind"]> = new Map([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["struct_declaration", "struct"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
  ["delegate_declaration", "delegate"],
]);

/** `readSpecial` lets markup claim the calls that stand for its tags. */
export function readFile(
  source: Source,
  { root, errors }: Parsed,
  readSpecial?: (reader: Reader, node: Node) => ReturnType<Reader["read"]> | undefined,
): FileFacts {
  const reader: Reader = {
    ...source,
    read: (node) => (node && readSpecial?.(reader, node)) ?? readExpression(reader, node),
  };
  const lineOf = (offset: number): number => unpackPosition(source.locate(offset)).line;
  const nodes = recovered(root);
  const statements = nodes.filter((it) => it.type === "global_statement");
  const { hash, metrics } = measure(
    source,
    nodes.filter((it) => !TYPE_KINDS.has(it.type)),
  );
  return {
    root: readNamespace(reader, "", nodes),
    lines: lineOf(Math.max(0, source.text.length - 1)),
    hash,
    attributes: readAttributes(reader, childrenOf(root, "global_attribute")) ?? [],
    statements: statements.length > 0 ? { kind: "block", items: readStatements(reader, statements) } : undefined,
    statementsAt: statements[0] && source.locate(statements[0].start),
    metrics: statements.length > 0 ? metrics : undefined,
    errors: [...new Set(errors.map(lineOf))].slice(0, MAX_ERRORS),
  };
}

/** The children of a node, with whatever whole declarations the parser wrapped in an error. */
function recovered(node: Node | undefined): Node[] {
  return operands(node).flatMap((it) => (it.type === "ERROR" ? recovered(it) : [it]));
}

function readNamespace(reader: Reader, name: string, all: readonly Node[]): NamespaceFact {
  const nameOf = (node: Node): string => textOf(reader, field(node, "name")).replace(/[\s@]/g, "");
  const split = all.findIndex((it) => it.type === "file_scoped_namespace_declaration");
  const nodes = split < 0 ? all : all.slice(0, split);
  const namespaces = nodes
    .filter((it) => it.type === "namespace_declaration")
    .map((it) => readNamespace(reader, nameOf(it), recovered(field(it, "body"))));
  const fileScoped = all[split];
  if (fileScoped) namespaces.push(readNamespace(reader, nameOf(fileScoped), all.slice(split + 1)));
  return {
    name,
    usings: nodes.flatMap((it) => (it.type === "using_directive" ? readUsing(reader, it) : [])),
    namespaces,
    types: nodes.flatMap((it) => readTypeDeclaration(reader, it, "internal")),
  };
}

function readUsing(reader: Reader, node: Node): UsingFact[] {
  const target = readType(reader, operands(node).at(-1));
  if (!target) return [];
  const alias = child(node, "=") && identifierOf(reader, field(node, "name"));
  return [{ target, alias, isStatic: child(node, "static") && true, isGlobal: child(node, "global") && true }];
}

function readTypeDeclaration(reader: Reader, node: Node, implied: Visibility): TypeFact[] {
  const kind = TYPE_KINDS.get(node.type);
  const name = field(node, "name");
  if (!kind || !name) return [];
  const body = recovered(field(node, "body"));
  const inside = kind === "interface" || kind === "enum" ? "public" : "private";
  const members = body.flatMap((it) => readMembers(reader, it, inside));
  const { metrics: _, ...declaration } = readDeclaration(reader, node, name, implied);
  return [
    {
      ...declaration,
      kind: child(node, "struct") ? "struct" : kind,
      bases: operands(child(node, "base_list")).flatMap(
        (it) => readType(reader, it.type === "primary_constructor_base_type" ? field(it, "type") : it) ?? [],
      ),
      members: kind === "delegate" ? [] : [...readPrimary(reader, node, members), ...members],
      types: body.flatMap((it) => readTypeDeclaration(reader, it, inside)),
    },
  ];
}
