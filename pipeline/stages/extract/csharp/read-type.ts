import type { NamedTypeSyntax, TypeSyntax } from "../../../../schemas/csharp-facts.ts";
import { child, field, identifierOf, type Node, operands, type Source, textOf } from "./node.ts";

const OBJECT: TypeSyntax = { kind: "keyword", name: "object" };

/** Nothing for `var`. */
export function readType(source: Source, node: Node | undefined): TypeSyntax | undefined {
  switch (node?.type) {
    case undefined:
      return undefined;
    case "predefined_type":
      return { kind: "keyword", name: textOf(source, node) };
    case "array_type":
    case "nullable_type": {
      const of = readType(source, field(node, "type"));
      return of && { kind: node.type === "array_type" ? "array" : "nullable", of };
    }
    case "tuple_type":
      return {
        kind: "tuple",
        items: operands(node).map((it) => readType(source, field(it, "type")) ?? OBJECT),
        names: operands(node).map((it) => elementName(source, it)),
      };
    case "ref_type":
    case "scoped_type":
    case "pointer_type":
      return readType(source, field(node, "type"));
    case "function_pointer_type":
      return OBJECT;
    default: {
      const named = readNamedType(source, node);
      if (named?.name === "dynamic" && !named.on) return { kind: "keyword", name: "dynamic" };
      return named?.name === "var" ? undefined : named;
    }
  }
}

/** From the text, because the parser is not shown every name. */
function elementName(source: Source, element: Node): string {
  const { end } = field(element, "type") ?? element;
  return /^\s*@?([\p{L}\d_]*)/u.exec(source.text.slice(end, end + 200))?.[1] ?? "";
}

export function readNamedType(source: Source, node: Node | undefined): NamedTypeSyntax | undefined {
  switch (node?.type) {
    case "identifier":
      return { kind: "named", name: identifierOf(source, node), at: source.locate(node.start) };
    case "generic_name":
      return {
        kind: "named",
        name: identifierOf(source, node.children[0]),
        at: source.locate(node.start),
        args: readTypeArguments(source, child(node, "type_argument_list")),
      };
    case "qualified_name":
    case "alias_qualified_name":
    case "member_access_expression": {
      const name = readNamedType(source, field(node, "name"));
      const on = readNamedType(source, node.children[0]);
      return name && on && { ...name, on };
    }
    default:
      return undefined;
  }
}

function readTypeArguments(source: Source, list: Node | undefined): TypeSyntax[] {
  const written = operands(list);
  if (written.length > 0) return written.map((it) => readType(source, it) ?? OBJECT);
  // `Dictionary<,>` leaves its arguments open.
  return Array.from({ length: Math.max(1, (list?.children.length ?? 0) - 1) }, () => ({ kind: "keyword", name: "?" }));
}
