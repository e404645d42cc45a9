import { type MemberFact, type Syntax, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import type { Visibility } from "../../../../schemas/vocabulary.ts";
import { measure } from "./measure.ts";
import {
  readArguments,
  readAttributes,
  readBody,
  readParameter,
  readParameters,
  readTypeParameters,
} from "./read-signature.ts";
import { readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";
import { child, childrenOf, field, modifiersOf, NO_NODES, type Node } from "./syntax/node.ts";

/** The widest first. Written out, so that a thread need not load the schemas' library. */
const VISIBILITIES: readonly Visibility[] = ["public", "internal", "protected", "private"];

/** Filled in place, because copying every member shows in a profile. */
type Draft = { -readonly [Key in keyof MemberFact]: MemberFact[Key] };

/** What types and members have in common. */
export function readDeclaration(
  reader: Reader,
  node: Node,
  name: Node | undefined,
  implied: Visibility,
  kind: MemberFact["kind"],
): Draft {
  const modifiers = modifiersOf(node);
  const { hash, metrics } = measure(reader.tokens, [node]);
  return {
    name: name?.text ?? "",
    at: reader.locate((name ?? node.children.find((it) => it.type !== "attribute") ?? node).start),
    startLine: unpackPosition(reader.locate(node.start)).line,
    endLine: unpackPosition(reader.locate(Math.max(node.start, node.end - 1))).line,
    hash,
    metrics,
    visibility: VISIBILITIES.find((it) => modifiers.includes(it)) ?? implied,
    modifiers: modifiers.filter((it) => !VISIBILITIES.some((visibility) => visibility === it)),
    attributes: readAttributes(reader, node),
    typeParameters: readTypeParameters(reader, node),
    parameters: readParameters(reader, field(node, "parameters")),
    type: readType(reader, field(node, "type")),
    kind,
  };
}

export function readMembers(reader: Reader, nodes: readonly Node[], implied: Visibility): MemberFact[] {
  const members: MemberFact[] = [];
  for (const node of nodes) {
    switch (node.type) {
      case "method":
      case "constructor":
      case "property":
      case "event":
      case "enum_member":
        members.push(readMember(reader, node, implied, node.type));
        break;
      case "fields":
      case "events":
        for (const it of readFields(reader, node, implied)) members.push(it);
        break;
      case "extension":
        for (const it of readExtension(reader, node)) members.push(it);
    }
  }
  return members;
}

function readMember(reader: Reader, node: Node, implied: Visibility, kind: MemberFact["kind"]): MemberFact {
  const member = readDeclaration(reader, node, field(node, "name"), implied, kind);
  const chain = child(node, "chain");
  const value = field(node, "value");
  if (node.text !== "") member.name = node.text;
  member.implements = readType(reader, field(node, "interface"));
  member.chain = chain && readChain(reader, chain, chain.text === "this" ? "this" : "base");
  member.body = readBody(reader, field(node, "body")) ?? joinAccessors(reader, node);
  member.value = value && reader.read(value);
  if (!member.body) member.metrics = undefined;
  return member;
}

/** A setter's expression body returns nothing, and a getter comes last so that its `return` hides no other code. */
function joinAccessors(reader: Reader, node: Node): Syntax | undefined {
  const items: Syntax[] = [];
  let getter: Syntax | undefined;
  for (const accessor of node.children) {
    const body = accessor.type === "accessor" ? accessor.children[0] : undefined;
    if (body && accessor.text === "get") getter = readBody(reader, body);
    else if (body) items.push({ kind: "block", items: [reader.read(body)], optional: true });
  }
  if (items.length === 0) return getter;
  return { kind: "block", items: getter ? [...items, getter] : items };
}

function readChain(reader: Reader, node: Node, on: "this" | "base"): MemberFact["chain"] {
  return { on, at: reader.locate(node.start), args: readArguments(reader, node.children, 0) };
}

function readFields(reader: Reader, node: Node, implied: Visibility): MemberFact[] {
  const shared = readDeclaration(reader, node, undefined, implied, node.type === "fields" ? "field" : "event");
  shared.metrics = undefined;
  return childrenOf(node, "declarator").map(({ start, children }) => {
    const value = children.at(1);
    return { ...shared, name: children[0]?.text ?? "", at: reader.locate(start), value: value && reader.read(value) };
  });
}

/** An instance method of an `extension` block is an ordinary extension method. */
function readExtension(reader: Reader, node: Node): MemberFact[] {
  const receiverNode = child(node, "parameter");
  if (!receiverNode) return [];
  const receiver = { ...readParameter(reader, receiverNode), modifier: "this" as const };
  const shared = readTypeParameters(reader, node) ?? [];
  return readMembers(reader, field(node, "body")?.children ?? NO_NODES, "private").map((member) => {
    const typeParameters = [...shared, ...(member.typeParameters ?? [])];
    if (member.kind !== "method" || member.modifiers.includes("static")) return { ...member, typeParameters, receiver };
    const parameters = [receiver, ...(member.parameters ?? [])];
    return { ...member, typeParameters, parameters, modifiers: [...member.modifiers, "static"] };
  });
}

/** The constructor that a type's parameter list declares and, for a record, its properties. */
export function readPrimary(reader: Reader, type: Node, declared: readonly MemberFact[]): MemberFact[] {
  const list = child(type, "parameter_list");
  if (!list) return [];
  const baseArguments = child(type, "argument_list");
  const constructor: MemberFact = {
    ...readDeclaration(reader, list, field(type, "name"), "public", "constructor"),
    modifiers: ["primary"],
    parameters: readParameters(reader, list),
    chain: baseArguments && readChain(reader, baseArguments, "base"),
    body: { kind: "block", items: [] },
  };
  if (type.type !== "record") return [constructor];
  const properties = list.children.map((node): MemberFact => {
    const declaration = readDeclaration(reader, node, field(node, "name"), "public", "property");
    return { ...declaration, modifiers: ["positional"], metrics: undefined };
  });
  return [constructor, ...properties.filter(({ name }) => !declared.some((it) => it.name === name))];
}
