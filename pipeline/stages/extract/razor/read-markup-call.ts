import type { At, ElementSyntax, NamedTypeSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Reader } from "../csharp/reader.ts";
import { field, type Node } from "../csharp/syntax/node.ts";
import { SHOW } from "./scan-code.ts";
import { ELEMENT, isComponentTag } from "./scan-markup.ts";

/** Turns the calls that stand for markup back into what they stand for. */
export function readMarkupCall(reader: Reader, node: Node): Syntax | undefined {
  const callee = node.type === "invocation" ? node.children[0] : undefined;
  const name = callee?.type === "identifier" ? callee.text : "";
  if (name !== SHOW && name !== ELEMENT) return undefined;
  const [first, ...rest] = argumentsOf(node);
  if (name === SHOW) return reader.read(first);
  const tag = stringOf(reader.read(first)) ?? "";
  const at = reader.locate(node.start);
  const content = rest.find((it) => it.type === "function");
  const body = content && reader.read(field(content, "body"));
  return {
    kind: "element",
    at,
    tag,
    type: isComponentTag(tag) ? typeOfTag(tag, at) : undefined,
    attributes: rest.filter((it) => it !== content).map((it) => readAttribute(reader, it)),
    children: body?.kind === "block" ? body.items : [],
  };
}

function argumentsOf(call: Node): Node[] {
  return call.children.slice(1);
}

function stringOf(syntax: Syntax | undefined): string | undefined {
  return syntax?.kind === "literal" && typeof syntax.value === "string" ? syntax.value : undefined;
}

function readAttribute(reader: Reader, call: Node): ElementSyntax["attributes"][number] {
  const [name, text, code] = argumentsOf(call).map(reader.read);
  const value = code?.kind === "literal" && code.value === null ? undefined : code;
  return { name: stringOf(name) ?? "", at: reader.locate(call.start), text: stringOf(text), value };
}

function typeOfTag(tag: string, at: At): NamedTypeSyntax {
  const dot = tag.lastIndexOf(".");
  return {
    kind: "named",
    name: tag.slice(dot + 1),
    at: at + dot + 1,
    on: dot > 0 ? typeOfTag(tag.slice(0, dot), at) : undefined,
  };
}
