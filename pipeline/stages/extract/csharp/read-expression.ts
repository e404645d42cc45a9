import type { QuerySyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import { readInterpolation, readLiteral } from "./read-literal.ts";
import { readPattern, readVariables } from "./read-pattern.ts";
import { readArguments, readFunction } from "./read-signature.ts";
import { readStatement } from "./read-statement.ts";
import { readType, readTypeArguments } from "./read-type.ts";
import { NOTHING, type Reader } from "./reader.ts";
import { child, field, NO_NODES, type Node } from "./syntax/node.ts";

export function readExpression(reader: Reader, node: Node | undefined): Syntax {
  if (!node) return NOTHING;
  const { read } = reader;
  const { type, children } = node;
  switch (type) {
    case "identifier":
    case "generic_name":
      return readName(reader, node, undefined, undefined);
    case "member_access":
    case "qualified_name":
      return readName(reader, children[1], read(children[0]), undefined);
    case "invocation":
      return { kind: "call", callee: read(children[0]), args: readArguments(reader, children, 1) };
    case "assignment":
    case "binary": {
      const kind = type === "binary" ? "binary" : "assign";
      return { kind, operator: node.text, left: read(children[0]), right: read(children[1]) };
    }
    case "conditional_access":
      return readName(reader, children[1], read(children[0]), true);
    case "element_access":
      return { kind: "index", on: read(children[0]), args: readArguments(reader, children, 1) };
    case "element_binding":
      return { kind: "index", args: readArguments(reader, children, 0) };
    case "this":
    case "base":
      return { kind: type };
    case "predefined_type":
      return { kind: "keyword", name: node.text };
    case "unary":
      return { kind: "unary", operator: node.text, value: read(children[0]) };
    case "range":
      return { kind: "unary", operator: "..", value: { kind: "other", items: children.map(read) } };
    case "await":
    case "spread":
      return { kind: type, value: read(children[0]) };
    case "cast": {
      const target = readType(reader, children[0]);
      return target ? { kind: "cast", type: target, value: read(children[1]) } : read(children[1]);
    }
    case "is":
      return { kind: "is", value: read(children[0]), pattern: readPattern(reader, children[1]) };
    case "typeof":
    case "default":
      return { kind: type, type: readType(reader, children.at(0)) };
    case "sizeof":
      return { kind: "other", items: [{ kind: "default", type: readType(reader, children[0]) }] };
    case "declaration_expression":
      return readVariables(children.at(1), readType(reader, children[0]));
    case "function":
      return readFunction(reader, node);
    case "interpolation":
      return readInterpolation(node, read);
    case "query_expression":
      return { kind: "query", clauses: children.map((clause) => readClause(reader, clause)) };
    default:
      return (
        readStatement(reader, node) ??
        readLiteral(node) ??
        readCreation(reader, node) ?? { kind: "other", items: children.map(read) }
      );
  }
}

function readName(
  reader: Reader,
  node: Node | undefined,
  on: Syntax | undefined,
  isConditional: true | undefined,
): Syntax {
  if (!node) return NOTHING;
  const args = readTypeArguments(reader, node);
  return { kind: "name", name: node.text, at: reader.locate(node.start), args, on, isConditional };
}

function readCreation(reader: Reader, node: Node): Syntax | undefined {
  const { read } = reader;
  const { children } = node;
  switch (node.type) {
    case "object_creation":
      return {
        kind: "new",
        at: reader.locate(node.start),
        type: readType(reader, field(node, "type")),
        args: readArguments(reader, child(node, "argument_list")?.children ?? NO_NODES, 0),
        init: child(node, "initializer")?.children.map(read),
      };
    case "array_creation": {
      const type = readType(reader, field(node, "type"));
      const [sizes, initializer] = [child(node, "sizes"), child(node, "initializer")];
      if (type && sizes && !initializer)
        return { kind: "cast", type, value: { kind: "other", items: sizes.children.map(read) } };
      return { kind: "array", type, items: initializer?.children.map(read) ?? [] };
    }
    case "initializer":
    case "collection":
      return { kind: node.type, items: children.map(read) };
    case "tuple":
      return { kind: "tuple", items: readArguments(reader, children, 0) };
    case "anonymous_object":
      return { kind: "anonymous", items: readArguments(reader, children, 0) };
    case "with":
      return { kind: "with", value: read(children[0]), init: children[1]?.children.map(read) ?? [] };
    default:
      return undefined;
  }
}

const CLAUSES = ["from", "join", "let", "select", "group", "into"] as const;

function readClause(reader: Reader, node: Node): QuerySyntax["clauses"][number] {
  return {
    clause: CLAUSES.find((it) => node.type === `${it}_clause`) ?? "other",
    variable: node.text || undefined,
    into: field(node, "name")?.text,
    type: readType(reader, field(node, "type")),
    values: node.children.filter((it) => !it.field).map(reader.read),
  };
}
