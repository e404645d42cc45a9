import {
  type DeclarationFact,
  type MemberFact,
  type Syntax,
  unpackPosition,
} from "../../../../schemas/csharp-facts.ts";
import { Visibility } from "../../../../schemas/vocabulary.ts";
import { measure } from "./measure.ts";
import { after, child, childrenOf, field, identifierOf, modifiersOf, type Node, operands, textOf } from "./node.ts";
import {
  parameterNodes,
  readArguments,
  readAttributes,
  readBody,
  readParameter,
  readParameters,
  readTypeParameters,
} from "./read-signature.ts";
import { readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";

const VISIBILITIES: readonly string[] = Visibility.options;

/** What types and members have in common. */
export function readDeclaration(
  reader: Reader,
  node: Node,
  name: Node | undefined,
  implied: Visibility,
): DeclarationFact & Pick<MemberFact, "metrics"> {
  const modifiers = modifiersOf(reader, node);
  return {
    name: identifierOf(reader, name),
    at: reader.locate((name ?? operands(node).find((it) => it.type !== "attribute_list") ?? node).start),
    startLine: unpackPosition(reader.locate(node.start)).line,
    endLine: unpackPosition(reader.locate(Math.max(node.start, node.end - 1))).line,
    ...measure(reader, [node]),
    visibility: Visibility.options.find((it) => modifiers.includes(it)) ?? implied,
    modifiers: modifiers.filter((it) => !VISIBILITIES.includes(it)),
    attributes: readAttributes(reader, childrenOf(node, "attribute_list")),
    typeParameters: readTypeParameters(reader, node),
    parameters: readParameters(reader, field(node, "parameters")),
    type: readType(reader, field(node, "returns") ?? field(node, "type")),
  };
}

export function readMembers(reader: Reader, node: Node, implied: Visibility): MemberFact[] {
  if (node.type === "extension_declaration") return readExtension(reader, node);
  if (node.type === "field_declaration" || node.type === "event_field_declaration")
    return readFields(reader, node, implied);
  const form = formOf(reader, node);
  if (!form) return [];
  const value = field(node, "value");
  const isArrow = value?.type === "arrow_expression_clause";
  const accessors = childrenOf(field(node, "accessors"), "accessor_declaration");
  const bodies = [isArrow ? value : field(node, "body"), ...accessors.map((it) => field(it, "body"))].flatMap(
    (it) => readBody(reader, it) ?? [],
  );
  const member: MemberFact = {
    ...readDeclaration(reader, node, field(node, "name"), implied),
    ...form,
    implements: readType(reader, child(node, "explicit_interface_specifier")?.children[0]),
    chain: readChain(reader, child(node, "constructor_initializer")),
    body: accessors.length > 0 ? joinAccessors(accessors, bodies) : bodies[0],
    value: value && !isArrow ? reader.read(value) : undefined,
  };
  return [member.body ? member : { ...member, metrics: undefined }];
}

/** A setter's expression body returns nothing, and a getter comes last so that its `return` hides no other code. */
function joinAccessors(accessors: readonly Node[], bodies: readonly Syntax[]): Syntax | undefined {
  const getter = accessors.filter((it) => field(it, "body")).findIndex((it) => child(it, "get"));
  const others = bodies
    .filter((_, index) => index !== getter)
    .map((body): Syntax => {
      return { kind: "block", items: [body.kind === "return" && body.value ? body.value : body], optional: true };
    });
  if (others.length === 0) return bodies[0];
  return { kind: "block", items: [...others, ...bodies.filter((_, index) => index === getter)] };
}

function formOf(reader: Reader, node: Node): (Pick<MemberFact, "kind"> & { name?: string }) | undefined {
  switch (node.type) {
    case "method_declaration":
      return { kind: "method" };
    case "constructor_declaration":
      return { kind: "constructor" };
    case "property_declaration":
      return { kind: "property" };
    case "event_declaration":
      return { kind: "event" };
    case "enum_member_declaration":
      return { kind: "enum_member" };
    case "indexer_declaration":
      return { kind: "property", name: "this[]" };
    case "destructor_declaration":
      return { kind: "method", name: `~${identifierOf(reader, field(node, "name"))}` };
    case "operator_declaration": {
      const tokens = node.children.slice(node.children.findIndex((it) => it.type === "operator") + 1);
      const operator = tokens.filter((it) => it.isToken && it.type !== ";").map((it) => it.type);
      return { kind: "method", name: `operator ${operator.join(" ")}` };
    }
    case "conversion_operator_declaration": {
      const target = textOf(reader, field(node, "type")).replace(/\s+/g, "");
      return { kind: "method", name: `${child(node, "implicit") ? "implicit" : "explicit"} operator ${target}` };
    }
    default:
      return undefined;
  }
}

function readChain(reader: Reader, node: Node | undefined): MemberFact["chain"] {
  const list = child(node, "argument_list");
  if (!node || !list) return undefined;
  return {
    on: child(node, "this") ? "this" : "base",
    at: reader.locate(node.start),
    args: readArguments(reader, list),
  };
}

function readFields(reader: Reader, node: Node, implied: Visibility): MemberFact[] {
  const variables = child(node, "variable_declaration");
  const type = variables && readType(reader, field(variables, "type"));
  return childrenOf(variables, "variable_declarator").map((declarator) => {
    const value = after(declarator, "=");
    return {
      ...readDeclaration(reader, node, field(declarator, "name"), implied),
      kind: node.type === "field_declaration" ? "field" : "event",
      type,
      value: value && reader.read(value),
      metrics: undefined,
    };
  });
}

/** An instance method of an `extension` block is an ordinary extension method. */
function readExtension(reader: Reader, node: Node): MemberFact[] {
  const receiverNode = child(node, "receiver_parameter");
  if (!receiverNode) return [];
  const receiver = { ...readParameter(reader, receiverNode), modifier: "this" as const };
  const shared = readTypeParameters(reader, node) ?? [];
  return operands(child(node, "extension_body"))
    .flatMap((it) => readMembers(reader, it, "private"))
    .map((member) => {
      const typeParameters = [...shared, ...(member.typeParameters ?? [])];
      if (member.kind !== "method" || member.modifiers.includes("static"))
        return { ...member, typeParameters, receiver };
      const parameters = [receiver, ...(member.parameters ?? [])];
      return { ...member, typeParameters, parameters, modifiers: [...member.modifiers, "static"] };
    });
}

/** The constructor that a type's parameter list declares and, for a record, its properties. */
export function readPrimary(reader: Reader, type: Node, declared: readonly MemberFact[]): MemberFact[] {
  const list = child(type, "parameter_list");
  if (!list) return [];
  const bases = child(type, "base_list");
  const baseArguments = child(child(bases, "primary_constructor_base_type") ?? bases, "argument_list");
  const constructor: MemberFact = {
    ...readDeclaration(reader, list, field(type, "name"), "public"),
    kind: "constructor",
    modifiers: ["primary"],
    attributes: undefined,
    type: undefined,
    parameters: readParameters(reader, list),
    chain: baseArguments && {
      on: "base",
      at: reader.locate(baseArguments.start),
      args: readArguments(reader, baseArguments),
    },
    body: { kind: "block", items: [] },
  };
  if (type.type !== "record_declaration") return [constructor];
  const properties = parameterNodes(list).map((node): MemberFact => {
    const declaration = readDeclaration(reader, node, field(node, "name"), "public");
    return { ...declaration, kind: "property", modifiers: ["positional"], metrics: undefined };
  });
  return [constructor, ...properties.filter(({ name }) => !declared.some((it) => it.name === name))];
}
