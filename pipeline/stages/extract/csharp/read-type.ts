import type { NamedTypeSyntax, TypeSyntax } from "../../../../schemas/csharp-facts.ts";
import type { Source } from "./reader.ts";
import type { Node } from "./syntax/node.ts";

const OBJECT: TypeSyntax = { kind: "keyword", name: "object" };

/** Nothing for `var`. */
export function readType(source: Source, node: Node | undefined): TypeSyntax | undefined {
  if (!node) return undefined;
  switch (node.type) {
    case "predefined_type":
      return { kind: "keyword", name: node.text };
    case "array_type":
    case "nullable_type": {
      const of = readType(source, node.children[0]);
      return of && { kind: node.type === "array_type" ? "array" : "nullable", of };
    }
    case "tuple_type":
      return {
        kind: "tuple",
        items: node.children.map((it) => readType(source, it.children[0]) ?? OBJECT),
        names: node.children.map((it) => it.text),
      };
    case "pointer_type":
      return readType(source, node.children[0]);
    case "function_pointer_type":
      return OBJECT;
    // `Dictionary<,>` leaves its arguments open.
    case "omitted_type":
      return { kind: "keyword", name: "?" };
    default:
      if (node.type === "identifier" && node.text === "var") return undefined;
      if (node.type === "identifier" && node.text === "dynamic") return { kind: "keyword", name: "dynamic" };
      return readNamedType(source, node);
  }
}

export function readNamedType(source: Source, node: Node | undefined): NamedTypeSyntax | undefined {
  const isQualified = node?.type === "qualified_name";
  const last = isQualified ? node.children[1] : node;
  if (!last) return undefined;
  return {
    kind: "named",
    name: last.text,
    at: source.locate(last.start),
    args: readTypeArguments(source, last),
    on: isQualified ? readNamedType(source, node.children[0]) : undefined,
  };
}

export function readTypeArguments(source: Source, name: Node): TypeSyntax[] | undefined {
  return name.type === "generic_name" ? name.children.map((it) => readType(source, it) ?? OBJECT) : undefined;
}
