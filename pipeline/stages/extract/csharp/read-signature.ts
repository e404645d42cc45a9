import type {
  ArgumentSyntax,
  AttributeFact,
  FunctionSyntax,
  ParameterFact,
  Syntax,
  TypeParameterFact,
} from "../../../../schemas/csharp-facts.ts";
import { readNamedType, readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";
import { child, childrenOf, field, modifiersOf, type Node } from "./syntax/node.ts";

const PARAMETER_MODIFIERS = ["this", "params", "ref", "out", "in"] as const;

/** Those from the index `from` on. */
export function readArguments(reader: Reader, nodes: readonly Node[], from: number): ArgumentSyntax[] {
  const args: ArgumentSyntax[] = [];
  for (let index = from; index < nodes.length; index++) {
    let node = nodes[index];
    const name = node?.type === "named_argument" ? node.text : undefined;
    if (name !== undefined) node = node?.children[0];
    const byReference = node?.type === "reference_argument" || undefined;
    args.push({ value: reader.read(byReference ? node?.children[0] : node), name, byReference });
  }
  return args;
}

export function readAttributes(reader: Reader, owner: Node): AttributeFact[] | undefined {
  if (!child(owner, "attribute")) return undefined;
  return childrenOf(owner, "attribute").flatMap(({ children }) => {
    const type = readNamedType(reader, children[0]);
    const args: ArgumentSyntax[] = [];
    const properties: AttributeFact["properties"][number][] = [];
    for (const argument of readArguments(reader, children, 1)) {
      const { value } = argument;
      if (value.kind === "assign" && value.left.kind === "name")
        properties.push({ name: value.left, value: value.right });
      else args.push(argument);
    }
    return type ? [{ type, args, properties }] : [];
  });
}

export function readParameter(reader: Reader, node: Node): ParameterFact {
  const modifiers = modifiersOf(node);
  const value = field(node, "value");
  return {
    name: field(node, "name")?.text ?? "",
    type: readType(reader, field(node, "type")),
    modifier: modifiers.length > 0 ? PARAMETER_MODIFIERS.find((it) => modifiers.includes(it)) : undefined,
    default: value && reader.read(value),
    attributes: readAttributes(reader, node),
  };
}

export function readParameters(reader: Reader, list: Node | undefined): ParameterFact[] | undefined {
  return list?.children.map((it) => readParameter(reader, it));
}

export function readTypeParameters(reader: Reader, node: Node): TypeParameterFact[] | undefined {
  if (!child(node, "type_parameter")) return undefined;
  const constraints = new Map(childrenOf(node, "constraints").map((it) => [it.text, it.children]));
  return childrenOf(node, "type_parameter").map(({ text: name }) => ({
    name,
    constraints: constraints.get(name)?.flatMap((it) => readType(reader, it) ?? []) ?? [],
  }));
}

/** An expression body is returned. */
export function readBody(reader: Reader, body: Node | undefined): Syntax | undefined {
  return body && (body.type === "block" ? reader.read(body) : { kind: "return", value: reader.read(body) });
}

export function readFunction(reader: Reader, node: Node): FunctionSyntax {
  const name = field(node, "name");
  return {
    kind: "function",
    at: reader.locate((name ?? node).start),
    end: reader.locate(node.end),
    name: name?.text,
    typeParameters: readTypeParameters(reader, node),
    parameters: readParameters(reader, field(node, "parameters")),
    returns: readType(reader, field(node, "type")),
    isAsync: modifiersOf(node).includes("async") || undefined,
    body: readBody(reader, field(node, "body")) ?? { kind: "block", items: [] },
  };
}
