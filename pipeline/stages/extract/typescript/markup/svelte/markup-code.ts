import type { AST } from "svelte/compiler";
import { type Code, copied, listed, type Origin, placed } from "../generate-script.ts";
import { attributeCode, elementCode, isLinkAttribute, SELF } from "../scaffolding.ts";
import { expressionCode, type Rename, type Span } from "../script-code.ts";

export interface View {
  readonly origin: Origin;
  readonly rename: Rename;
}

type Node = AST.Fragment["nodes"][number];

export function markupCode(fragment: AST.Fragment | null | undefined, view: View): Code {
  return fragment ? ["{\n", fragment.nodes.map((node) => nodeCode(node, view)), "}\n"] : [];
}

/** The parser gives every script node its offsets, which the ESTree types leave out. */
function spanOf(node: object): Span {
  return "start" in node && "end" in node ? { start: Number(node.start), end: Number(node.end) } : { start: 0, end: 0 };
}

function valueCode(node: object, { origin, rename }: View): Code {
  return expressionCode(origin, spanOf(node), rename);
}

function patternCode(node: object, { origin }: View): Code {
  const { start, end } = spanOf(node);
  return copied(origin, start, end);
}

function nodeCode(node: Node, view: View): Code {
  const value = (it: object): Code => valueCode(it, view);
  const nested = (it: AST.Fragment | null | undefined): Code => markupCode(it, view);
  const constant = (pattern: object | null, given: Code): Code =>
    pattern ? ["const ", patternCode(pattern, view), " = ", given, ";\n"] : [given, ";\n"];
  if ("attributes" in node) return tagCode(node, view);
  if ("declaration" in node)
    return node.declaration.declarations.map(({ id, init }) => constant(id, init ? value(init) : "undefined"));
  switch (node.type) {
    case "IfBlock":
      return ["if (", value(node.test), ") ", nested(node.consequent), "else {", nested(node.alternate), "}\n"];
    case "EachBlock": {
      const index = node.index ? `const ${node.index} = $$outside();\n` : "";
      const body = [
        constant(node.context, "$$item"),
        index,
        node.key ? [value(node.key), ";\n"] : [],
        nested(node.body),
      ];
      return ["for (const $$item of ", value(node.expression), ") {\n", body, "}\n", nested(node.fallback)];
    }
    case "AwaitBlock":
      return [
        nested(node.pending),
        ["{\n", constant(node.value, ["$$value(", value(node.expression), ")"]), nested(node.then), "}\n"],
        ["{\n", constant(node.error, "$$unknown()"), nested(node.catch), "}\n"],
      ];
    case "SnippetBlock": {
      const parameters = listed(node.parameters.map((it) => patternCode(it, view)));
      return ["function ", patternCode(node.expression, view), "(", parameters, ") ", nested(node.body)];
    }
    case "KeyBlock":
      return [value(node.expression), ";\n", nested(node.fragment)];
    case "ExpressionTag":
    case "HtmlTag":
    case "RenderTag":
    case "AttachTag":
      return [value(node.expression), ";\n"];
    case "Text":
    case "Comment":
    case "DebugTag":
      break;
  }
  return [];
}

function tagCode(node: AST.ElementLike, view: View): Code {
  const name = node.type === "Component" ? node.name : node.type === "SvelteSelf" ? SELF : undefined;
  const attributes = node.attributes.flatMap((it) => propertyCode(it, view, name !== undefined));
  const tag =
    node.type === "SvelteComponent" || node.type === "SvelteElement"
      ? valueCode("tag" in node ? node.tag : node.expression, view)
      : placed(view.origin, node.start + 1, name ?? JSON.stringify(node.name));
  const variables = node.attributes
    .filter((it) => it.type === "LetDirective")
    .map((it) => ["const ", it.expression ? patternCode(it.expression, view) : it.name, " = $$unknown();\n"]);
  const isPlain = node.type === "RegularElement" && attributes.length === 0;
  return [isPlain ? [] : elementCode(tag, attributes), "{\n", variables, markupCode(node.fragment, view), "}\n"];
}

function propertyCode(node: AST.ElementLike["attributes"][number], view: View, isComponent: boolean): Code[] {
  if (node.type === "LetDirective") return [];
  if (node.type === "SpreadAttribute") return [["...", valueCode(node.expression, view)]];
  if (node.type === "AttachTag") return [attributeCode("@attach", valueCode(node.expression, view))];
  const { origin } = view;
  const nameStart = origin.text.indexOf(":", node.start) + 1;
  const named = (): Code => valueCode({ start: nameStart, end: nameStart + node.name.length }, view);
  if (node.type === "Attribute" || node.type === "StyleDirective") {
    if (node.value === true) return node.type === "Attribute" ? [] : [attributeCode(node.name, named())];
    const parts = [node.value].flat();
    if (parts.every(({ type }) => type === "Text") && !isComponent && !isLinkAttribute(node.name)) return [];
    const values = parts.map((it) => (it.type === "Text" ? JSON.stringify(it.data) : valueCode(it.expression, view)));
    return [attributeCode(node.name, values.length > 0 ? values.map((it, at) => (at ? [" + ", it] : it)) : '""')];
  }
  const key = origin.text.slice(node.start, nameStart) + node.name;
  const value = node.expression ? valueCode(node.expression, view) : [];
  const isAction = ["UseDirective", "TransitionDirective", "AnimateDirective"].includes(node.type);
  if (isAction) return [attributeCode(key, [named(), "($$outside(), ", value, ")"])];
  return node.expression ? [attributeCode(key, value)] : [];
}
