import type { ArgumentSyntax, QuerySyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import { after, child, childrenOf, field, identifierOf, type Node, operands, textOf } from "./node.ts";
import { readInterpolation, readLiteral } from "./read-literal.ts";
import { readPattern, readVariables } from "./read-pattern.ts";
import { readArguments, readFunction } from "./read-signature.ts";
import { readStatement } from "./read-statement.ts";
import { readNamedType, readType } from "./read-type.ts";
import { NOTHING, type Reader } from "./reader.ts";

export function readExpression(reader: Reader, node: Node | undefined): Syntax {
  if (!node) return NOTHING;
  const { read } = reader;
  const { children } = node;
  switch (node.type) {
    case "identifier":
    case "generic_name":
      return readName(reader, node, undefined);
    case "member_access_expression":
    case "qualified_name":
    case "alias_qualified_name":
      return readName(reader, field(node, "name"), read(children[0]));
    case "conditional_access_expression": {
      const [on, binding] = [read(children[0]), children.at(-1)];
      if (binding?.type !== "member_binding_expression")
        return { kind: "index", on, args: readArguments(reader, binding) };
      const name = readName(reader, field(binding, "name"), on);
      return name.kind === "name" ? { ...name, isConditional: true } : name;
    }
    case "invocation_expression":
      return { kind: "call", callee: read(children[0]), args: readArguments(reader, field(node, "arguments")) };
    case "element_access_expression":
      return { kind: "index", on: read(children[0]), args: readArguments(reader, field(node, "subscript")) };
    case "element_binding_expression":
      return { kind: "index", args: readArguments(reader, node) };
    case "this":
    case "base":
      return { kind: node.type };
    case "predefined_type":
      return { kind: "keyword", name: textOf(reader, node) };
    case "parenthesized_expression":
    case "checked_expression":
    case "ref_expression":
    case "collection_element":
    case "expression_element":
    case "catch_filter_clause":
      return read(children.find((it) => !it.isToken || it.type === "this"));
    case "assignment_expression":
    case "with_initializer":
    case "binary_expression": {
      const kind = node.type === "binary_expression" ? "binary" : "assign";
      return { kind, operator: textOf(reader, children[1]), left: read(children[0]), right: read(children.at(-1)) };
    }
    case "prefix_unary_expression":
      return { kind: "unary", operator: textOf(reader, children[0]), value: read(children[1]) };
    case "postfix_unary_expression": {
      const [value, operator] = [read(children[0]), textOf(reader, children[1])];
      return operator === "!" ? value : { kind: "unary", operator, value };
    }
    case "range_expression":
      return { kind: "unary", operator: "..", value: { kind: "other", items: operands(node).map(read) } };
    case "await_expression":
    case "spread_element":
      return { kind: node.type === "await_expression" ? "await" : "spread", value: read(children[1]) };
    case "cast_expression":
    case "as_expression": {
      const isCast = node.type === "cast_expression";
      const type = readType(reader, field(node, isCast ? "type" : "right"));
      const value = read(children.at(isCast ? -1 : 0));
      return type ? { kind: "cast", type, value } : value;
    }
    case "is_expression": {
      const right = field(node, "right");
      const isName = right?.type === "identifier" || right?.type === "qualified_name";
      const pattern = isName ? { value: read(right) } : { type: readType(reader, right) };
      return { kind: "is", value: read(children[0]), pattern };
    }
    case "is_pattern_expression":
      return { kind: "is", value: read(children[0]), pattern: readPattern(reader, field(node, "pattern")) };
    case "typeof_expression":
    case "default_expression":
      return { kind: node.type === "typeof_expression" ? "typeof" : "default", type: readType(reader, children[2]) };
    case "sizeof_expression":
      return { kind: "other", items: [{ kind: "default", type: readType(reader, children[2]) }] };
    case "declaration_expression":
      return readVariables(reader, children.at(-1) ?? node, readType(reader, field(node, "type")));
    case "lambda_expression":
    case "anonymous_method_expression":
      return readFunction(reader, node);
    case "interpolated_string_expression":
      return readInterpolation(reader, node, read);
    case "query_expression":
      return { kind: "query", clauses: operands(node).map((clause) => readClause(reader, clause)) };
    default:
      return (
        readLiteral(reader, node) ??
        readStatement(reader, node) ??
        readCreation(reader, node) ?? { kind: "other", items: operands(node).map(read) }
      );
  }
}

function readName(reader: Reader, node: Node | undefined, on: Syntax | undefined): Syntax {
  const named = readNamedType(reader, node);
  if (!named?.name) return on ?? NOTHING;
  return { kind: "name", name: named.name, at: named.at, args: named.args, on };
}

function readItems(reader: Reader, list: Node | undefined): Syntax[] {
  return (list?.children ?? []).filter((it) => !it.isToken || it.type === "this").map(reader.read);
}

function readCreation(reader: Reader, node: Node): Syntax | undefined {
  const initializer = child(node, "initializer_expression");
  switch (node.type) {
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return {
        kind: "new",
        at: reader.locate(node.start),
        type: readType(reader, field(node, "type")),
        args: readArguments(reader, child(node, "argument_list")),
        init: initializer && readItems(reader, initializer),
      };
    case "array_creation_expression":
    case "stackalloc_expression":
    case "implicit_array_creation_expression":
    case "implicit_stackalloc_expression": {
      const typeNode = field(node, "type");
      const type = readType(reader, typeNode);
      const sizes = initializer || !typeNode ? [] : readItems(reader, field(typeNode, "rank"));
      if (type && sizes.length > 0) return { kind: "cast", type, value: { kind: "other", items: sizes } };
      return { kind: "array", type, items: readItems(reader, initializer) };
    }
    case "initializer_expression":
      return { kind: "initializer", items: readItems(reader, node) };
    case "collection_expression":
      return { kind: "collection", items: readItems(reader, node) };
    case "tuple_expression":
      return { kind: "tuple", items: readArguments(reader, node) };
    case "with_expression": {
      const init = childrenOf(node, "with_initializer").map(reader.read);
      return { kind: "with", value: reader.read(node.children[0]), init };
    }
    case "anonymous_object_creation_expression":
      return { kind: "anonymous", items: readAnonymousMembers(reader, node.children) };
    default:
      return undefined;
  }
}

function readAnonymousMembers(reader: Reader, nodes: readonly Node[]): ArgumentSyntax[] {
  return nodes.flatMap((node, index): ArgumentSyntax[] => {
    if ((node.isToken && node.type !== "this") || nodes[index + 1]?.type === "=") return [];
    const value = reader.read(node);
    if (nodes[index - 1]?.type === "=") return [{ name: identifierOf(reader, nodes[index - 2]), value }];
    if (value.kind === "assign" && value.left.kind === "name") return [{ name: value.left.name, value: value.right }];
    return [{ value }];
  });
}

function readClause(reader: Reader, node: Node): QuerySyntax["clauses"][number] {
  const following = (...tokens: string[]): Syntax[] => tokens.map((token) => reader.read(after(node, token)));
  switch (node.type) {
    case "identifier":
      return { clause: "into", variable: identifierOf(reader, node), values: [] };
    case "from_clause":
    case "join_clause": {
      const group = child(node, "join_into_clause");
      const isFrom = node.type === "from_clause";
      return {
        clause: isFrom ? "from" : "join",
        variable: identifierOf(reader, node.children[node.children.findIndex((it) => it.type === "in") - 1]),
        into: group && identifierOf(reader, group.children[1]),
        type: readType(reader, field(node, "type")),
        values: isFrom ? following("in") : following("in", "on", "equals"),
      };
    }
    case "let_clause":
      return { clause: "let", variable: identifierOf(reader, node.children[1]), values: following("=") };
    case "select_clause":
      return { clause: "select", values: following("select") };
    case "group_clause":
      return { clause: "group", values: following("group", "by") };
    default:
      return { clause: "other", values: readItems(reader, node) };
  }
}
