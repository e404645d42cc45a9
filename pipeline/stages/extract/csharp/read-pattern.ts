import type { PatternSyntax, Syntax, TypeSyntax } from "../../../../schemas/csharp-facts.ts";
import { readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";
import { child, field, NO_NODES, type Node } from "./syntax/node.ts";

export function readPattern(reader: Reader, node: Node | undefined): PatternSyntax {
  const each = (nodes = NO_NODES): PatternSyntax[] => nodes.map((it) => readPattern(reader, it));
  switch (node?.type) {
    case "constant_pattern":
      return { value: reader.read(node.children[0]) };
    case "type_pattern":
      return { type: readType(reader, node.children[0]) };
    case "relational_pattern":
      return { operator: "compare", value: reader.read(node.children[0]) };
    case "negated_pattern":
      return { operator: "not", operands: each(node.children) };
    case "and_pattern":
    case "or_pattern":
      return { operator: node.type === "and_pattern" ? "and" : "or", operands: each(node.children) };
    case "slice_pattern":
      return { ...readPattern(reader, node.children[0]), isSlice: true };
    case "subpattern":
      return readPattern(reader, node.children[1]);
    case "list_pattern":
      return { elements: each(node.children.filter((it) => it.field !== "name")), variable: readName(node) };
    case "recursive_pattern":
      return {
        type: readType(reader, field(node, "type")),
        variable: readName(node),
        positions: each(child(node, "positions")?.children),
        properties: (child(node, "properties")?.children ?? NO_NODES).flatMap((it) => {
          const path = it.type === "subpattern" ? reader.read(it.children[0]) : undefined;
          return path?.kind === "name" ? [{ path, pattern: readPattern(reader, it) }] : [];
        }),
      };
    default:
      return {};
  }
}

function readName(pattern: Node): Syntax | undefined {
  const name = field(pattern, "name");
  return name && readVariables(name, undefined);
}

/** One new variable, which a `catch` may leave without a name, or the several of a deconstruction. */
export function readVariables(node: Node | undefined, type: TypeSyntax | undefined): Syntax {
  if (node?.type !== "designations") return { kind: "declare", name: node?.text ?? "", type };
  return { kind: "tuple", items: node.children.map((it) => ({ value: readVariables(it, undefined) })) };
}
