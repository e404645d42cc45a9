import {
  type FileFacts,
  type NamespaceFact,
  type Syntax,
  type TypeFact,
  unpackPosition,
  type UsingFact,
} from "../../../../schemas/csharp-facts.ts";
import type { Visibility } from "../../../../schemas/vocabulary.ts";
import { measure } from "./measure.ts";
import { readExpression } from "./read-expression.ts";
import { readDeclaration, readMembers, readPrimary } from "./read-members.ts";
import { readAttributes } from "./read-signature.ts";
import { readStatements } from "./read-statement.ts";
import { readType } from "./read-type.ts";
import type { Reader, Source } from "./reader.ts";
import { childrenOf, field, modifiersOf, NO_NODES, type Node } from "./syntax/node.ts";
import { parseFile } from "./syntax/parse-file.ts";

const MAX_ERRORS = 3;
const TYPE_KINDS = ["class", "struct", "interface", "enum", "delegate"] as const;

/** `readSpecial` lets markup claim the calls that stand for its tags. */
export function readFile(source: Source, readSpecial?: (reader: Reader, node: Node) => Syntax | undefined): FileFacts {
  const { text, locate } = source;
  const { nodes, tokens, problems } = parseFile(text);
  const reader: Reader = {
    text,
    locate,
    tokens,
    read: (node) => (node && readSpecial?.(reader, node)) ?? readExpression(reader, node),
  };
  const lineOf = (offset: number): number => unpackPosition(locate(offset)).line;
  const statements = nodes.filter((it) => it.type === "global_statement");
  const { hash, metrics } = measure(
    tokens,
    nodes.filter((it) => !isType(it)),
  );
  const tooDeep = problems.find((it) => it.isTooDeep);
  return {
    root: readNamespace(reader, "", nodes),
    lines: lineOf(Math.max(0, text.length - 1)),
    hash,
    attributes: nodes.flatMap((it) => (it.type === "global_attributes" && readAttributes(reader, it)) || []),
    statements: statements.length > 0 ? { kind: "block", items: readStatements(reader, statements) } : undefined,
    statementsAt: statements[0] && locate(statements[0].start),
    metrics: statements.length > 0 ? metrics : undefined,
    errors: [...new Set(problems.filter((it) => !it.isTooDeep).map((it) => lineOf(it.offset)))].slice(0, MAX_ERRORS),
    tooDeep: tooDeep && lineOf(tooDeep.offset),
  };
}

function isType(node: Node): boolean {
  return node.type === "type" || node.type === "record";
}

function readNamespace(reader: Reader, name: string, all: readonly Node[], mayBeSplit = true): NamespaceFact {
  const split = mayBeSplit ? all.findIndex((it) => it.type === "namespace" && it.children.length === 0) : -1;
  const usings: UsingFact[] = [];
  const namespaces: NamespaceFact[] = [];
  const types: TypeFact[] = [];
  for (const node of split < 0 ? all : all.slice(0, split)) {
    if (node.type === "using") usings.push(...readUsing(reader, node));
    else if (node.type === "namespace") namespaces.push(readNamespace(reader, node.text, bodyOf(node)));
    else if (isType(node)) types.push(readTypeDeclaration(reader, node, "internal"));
  }
  if (split >= 0) namespaces.push(readNamespace(reader, all[split]?.text ?? "", all.slice(split + 1), false));
  return { name, usings, namespaces, types };
}

function bodyOf(node: Node): readonly Node[] {
  return field(node, "body")?.children ?? NO_NODES;
}

function readUsing(reader: Reader, node: Node): UsingFact[] {
  const target = readType(reader, field(node, "type"));
  if (!target) return [];
  const modifiers = modifiersOf(node);
  const [isStatic, isGlobal] = [modifiers.includes("static") || undefined, modifiers.includes("global") || undefined];
  return [{ target, alias: field(node, "name")?.text, isStatic, isGlobal }];
}

function readTypeDeclaration(reader: Reader, node: Node, implied: Visibility): TypeFact {
  const kind = TYPE_KINDS.find((it) => it === node.text) ?? "class";
  const body = kind === "delegate" ? NO_NODES : bodyOf(node);
  const inside = kind === "interface" || kind === "enum" ? "public" : "private";
  const members = readMembers(reader, body, inside);
  const { metrics: _, ...declaration } = readDeclaration(reader, node, field(node, "name"), implied, "field");
  return {
    ...declaration,
    kind,
    bases: childrenOf(node, "base_type").flatMap((it) => readType(reader, it.children[0]) ?? []),
    members: kind === "delegate" ? [] : readPrimary(reader, node, members).concat(members),
    types: body.filter(isType).map((it) => readTypeDeclaration(reader, it, inside)),
  };
}
