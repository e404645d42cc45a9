import type { PatternSyntax, Syntax, TypeSyntax } from "../../../../schemas/csharp-facts.ts";
import { child, field, identifierOf, type Node, operands } from "./node.ts";
import { readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";

export function readPattern(reader: Reader, node: Node | undefined): PatternSyntax {
  const inner = (parent: Node | undefined): PatternSyntax[] => operands(parent).map((it) => readPattern(reader, it));
  switch (node?.type) {
    case undefined:
    case "discard":
      return {};
    case "slice_pattern":
      return { ...readPattern(reader, operands(node)[0]), isSlice: true };
    case "parenthesized_pattern":
    case "subpattern":
      return readPattern(reader, operands(node).at(-1));
    case "negated_pattern":
      return { operator: "not", operands: inner(node) };
    case "and_pattern":
    case "or_pattern":
      return { operator: node.type === "and_pattern" ? "and" : "or", operands: inner(node) };
    case "relational_pattern":
      return { operator: "compare", value: reader.read(node.children[1]) };
    case "constant_pattern":
    case "argument":
      return readPattern(reader, node.children.at(-1));
    case "tuple_expression":
      return { positions: inner(node) };
    case "declaration_expression": {
      // Inside a tuple, the grammar reads `not X` as a declaration.
      const [type, name] = node.children;
      if (identifierOf(reader, type) !== "not")
        return { type: readType(reader, type), variable: readDesignation(reader, node) };
      return { operator: "not", operands: [identifierOf(reader, name) === "null" ? {} : readPattern(reader, name)] };
    }
    case "list_pattern": {
      const elements = operands(node).filter((it) => it.field !== "name");
      return { elements: elements.map((it) => readPattern(reader, it)), variable: readDesignation(reader, node) };
    }

    case "type_pattern": {
      // Only the binder can tell a type's name from a constant's.
      const name = node.children[0];
      const isName = name?.type === "identifier" || name?.type === "qualified_name";
      return isName ? { value: reader.read(name) } : { type: readType(reader, name) };
    }
    case "var_pattern":
    case "declaration_pattern":
    case "recursive_pattern":
      return {
        type: readType(reader, field(node, "type")),
        variable: readDesignation(reader, node),
        positions: inner(child(node, "positional_pattern_clause")),
        properties: operands(child(node, "property_pattern_clause")).flatMap((it) => {
          const path = reader.read(it.children[0]);
          return path.kind === "name" ? [{ path, pattern: readPattern(reader, it) }] : [];
        }),
      };
    default:
      return { value: reader.read(node) };
  }
}

function readDesignation(reader: Reader, node: Node): Syntax | undefined {
  const designation = field(node, "name") ?? child(node, "parenthesized_variable_designation");
  return designation && readVariables(reader, designation, undefined);
}

/** One new variable, or the several of a deconstruction. */
export function readVariables(reader: Reader, node: Node, type: TypeSyntax | undefined): Syntax {
  if (node.type === "identifier" || node.type === "discard")
    return { kind: "declare", name: identifierOf(reader, node), type };
  if (node.type === "tuple_expression") return reader.read(node);
  return { kind: "tuple", items: operands(node).map((it) => ({ value: readVariables(reader, it, undefined) })) };
}
