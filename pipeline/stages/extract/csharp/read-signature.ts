import type {
  ArgumentSyntax,
  AttributeFact,
  FunctionSyntax,
  ParameterFact,
  Syntax,
  TypeParameterFact,
} from "../../../../schemas/csharp-facts.ts";
import { after, child, childrenOf, field, identifierOf, modifiersOf, type Node, operands } from "./node.ts";
import { readNamedType, readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";

const PARAMETER_MODIFIERS = ["this", "params", "ref", "out", "in"] as const;

export function readArguments(reader: Reader, list: Node | undefined): ArgumentSyntax[] {
  return childrenOf(list, "argument").map((argument) => {
    const name = field(argument, "name");
    const value = reader.read(argument.children.at(-1));
    const byReference = (child(argument, "out") ?? child(argument, "ref")) && true;
    return { value, name: name && identifierOf(reader, name), byReference };
  });
}

export function readAttributes(reader: Reader, lists: readonly Node[]): AttributeFact[] | undefined {
  if (lists.length === 0) return undefined;
  return lists
    .flatMap((list) => childrenOf(list, "attribute"))
    .flatMap((attribute) => {
      const type = readNamedType(reader, field(attribute, "name"));
      const args: ArgumentSyntax[] = [];
      const properties: AttributeFact["properties"][number][] = [];
      for (const argument of operands(child(attribute, "attribute_argument_list"))) {
        const value = reader.read(argument.children.at(-1));
        const name = argument.children.length > 1 ? reader.read(argument.children[0]) : undefined;
        if (value.kind === "assign" && value.left.kind === "name")
          properties.push({ name: value.left, value: value.right });
        else if (name?.kind !== "name") args.push({ value });
        else if (child(argument, "=")) properties.push({ name, value });
        else args.push({ value, name: name.name });
      }
      return type ? [{ type, args, properties }] : [];
    });
}

export function readParameter(reader: Reader, node: Node): ParameterFact {
  const modifiers = modifiersOf(reader, node);
  const value = after(node, "=");
  return {
    name: identifierOf(reader, field(node, "name")),
    type: readType(reader, field(node, "type")),
    modifier: PARAMETER_MODIFIERS.find((it) => modifiers.includes(it)),
    default: value && reader.read(value),
    attributes: readAttributes(reader, childrenOf(node, "attribute_list")),
  };
}

/** The grammar spreads a `params` parameter over its list; this gives it a node like the others. */
export function parameterNodes(list: Node): Node[] {
  const nodes = childrenOf(list, "parameter");
  const rest = field(list, "name");
  if (!rest) return nodes;
  const children = operands(list).filter((it) => it.type !== "parameter");
  return [...nodes, { ...rest, type: "params", children }];
}

export function readParameters(reader: Reader, list: Node | undefined): ParameterFact[] | undefined {
  if (!list) return undefined;
  return parameterNodes(list).map((node) => {
    const parameter = readParameter(reader, node);
    return node.type === "params" ? { ...parameter, modifier: "params" } : parameter;
  });
}

export function readTypeParameters(reader: Reader, node: Node): TypeParameterFact[] | undefined {
  const list = child(node, "type_parameter_list");
  if (!list) return undefined;
  const clauses = childrenOf(node, "type_parameter_constraints_clause");
  return operands(list).map((parameter) => {
    const name = identifierOf(reader, field(parameter, "name"));
    const clause = clauses.find((it) => identifierOf(reader, child(it, "identifier")) === name);
    const constraints = childrenOf(clause, "type_parameter_constraint");
    return { name, constraints: constraints.flatMap((it) => readType(reader, field(it, "type")) ?? []) };
  });
}

/** An expression body is returned. */
export function readBody(reader: Reader, body: Node | undefined): Syntax | undefined {
  if (!body) return undefined;
  if (body.type === "block") return reader.read(body);
  return { kind: "return", value: reader.read(body.type === "arrow_expression_clause" ? body.children[1] : body) };
}

export function readFunction(reader: Reader, node: Node): FunctionSyntax {
  const name = field(node, "name");
  // The grammar gives `(text, out value) =>` no parameter list.
  const bare = childrenOf(node, "implicit_parameter").map((it) => ({ name: identifierOf(reader, it) }));
  return {
    kind: "function",
    at: reader.locate((name ?? node).start),
    end: reader.locate(node.children.at(-1)?.end || node.end),
    name: name && identifierOf(reader, name),
    typeParameters: readTypeParameters(reader, node),
    parameters: bare.length > 0 ? bare : readParameters(reader, field(node, "parameters")),
    returns: readType(reader, field(node, "type")),
    isAsync: modifiersOf(reader, node).includes("async") || undefined,
    body: readBody(reader, field(node, "body") ?? child(node, "block")) ?? { kind: "block", items: [] },
  };
}
