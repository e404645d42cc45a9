import { type DirectiveNode, type ElementNode, type Node, NodeTypes, type TemplateChildNode } from "@vue/compiler-core";
import { pascalCase } from "../../projects/auto-imports.ts";
import { type Code, copied, type Origin, placed } from "../generate-script.ts";
import { attributeCode, elementCode, isLinkAttribute } from "../scaffolding.ts";
import { declaredNames, expressionCode, parseSpan, type Rename, type Span, statementsCode } from "../script-code.ts";

export interface View {
  readonly origin: Origin;
  /** What `<script setup>` lets the markup see. */
  readonly bindings: ReadonlySet<string>;
  readonly locals: ReadonlySet<string>;
  /** What the script calls the component that a tag names. */
  readonly componentOf: (tag: string) => string | undefined;
}

const GLOBALS = new Set(
  `undefined Infinity NaN isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent encodeURI encodeURIComponent
   Math Number Date Array Object Boolean String RegExp Map Set JSON Intl BigInt console Error Symbol require`.split(
    /\s+/,
  ),
);
const MEMBER_PATH = /^[\w$]+(?:\??\.[\w$]+)*$/;
const FUNCTION = /^(?:async\s*)?(?:function\b|(?:\([^)]*\)|[\w$]+)\s*=>)/;

export function spanOf({ loc }: Node): Span {
  return { start: loc.start.offset, end: loc.end.offset };
}

export function markupCode(nodes: readonly TemplateChildNode[], view: View): Code {
  return nodes.map((node) => {
    if (node.type === NodeTypes.INTERPOLATION) return [valueCode(node.content, view), ";\n"];
    return node.type === NodeTypes.ELEMENT ? loopCode(node, view) : [];
  });
}

function renameIn({ locals, bindings }: View): Rename {
  return (name, written) => {
    if (locals.has(name)) return undefined;
    if (bindings.has(name)) return ["$$unref(", written, ")"];
    return GLOBALS.has(name) ? undefined : ["this.", written];
  };
}

function valueCode(node: Node, view: View): Code {
  return node.loc.source.trim() ? expressionCode(view.origin, spanOf(node), renameIn(view)) : "undefined";
}

function directivesOf(node: ElementNode): DirectiveNode[] {
  return node.props.filter((it) => it.type === NodeTypes.DIRECTIVE);
}

/** The variables of `v-for` and `v-slot`, each with its value. */
function withVariables(view: View, variables: readonly (readonly [Node | undefined, string])[]): [Code, View] {
  const present = variables.flatMap(([node, value]) => (node?.loc.source ? { node, value } : []));
  const names = present.flatMap(({ node }) => {
    const text = `let ${node.loc.source}`;
    return declaredNames(parseSpan({ key: "", text }, { start: 0, end: text.length }));
  });
  const code = present.map(({ node, value }) => {
    const { start, end } = spanOf(node);
    return ["const ", copied(view.origin, start, end), ` = ${value};\n`];
  });
  return [code, { ...view, locals: new Set([...view.locals, ...names]) }];
}

function loopCode(node: ElementNode, outer: View): Code {
  const loop = directivesOf(node).find(({ name }) => name === "for")?.forParseResult;
  if (!loop) return branchCode(node, outer);
  const [variables, view] = withVariables(outer, [
    [loop.value, "$$item"],
    [loop.key, "$$outside()"],
    [loop.index, "$$outside()"],
  ]);
  const head = ["for (const $$item of $$items(", valueCode(loop.source, outer), ")) {\n"];
  return [head, variables, branchCode(node, view), "}\n"];
}

function branchCode(node: ElementNode, view: View): Code {
  const directives = directivesOf(node);
  const slot = directives.find(({ name }) => name === "slot")?.exp;
  const [variables, inner] = withVariables(view, [[slot, "$$unknown()"]]);
  const body = [tagCode(node, view), "{\n", variables, markupCode(node.children, inner), "}\n"];
  const test = directives.find(({ name }) => name === "if" || name === "else-if")?.exp;
  return test ? ["if (", valueCode(test, view), ") {\n", body, "}\n"] : body;
}

function tagCode(node: ElementNode, view: View): Code {
  const dynamic = node.tag === "component" ? directivesOf(node).find(({ arg }) => arg?.loc.source === "is") : undefined;
  const component = view.componentOf(node.tag);
  const attributes = node.props.flatMap((it): Code[] => {
    if (it.type === NodeTypes.DIRECTIVE) return it === dynamic ? [] : directiveCode(it, view);
    if (it.name === "ref" && it.value && view.bindings.has(it.value.content))
      return [attributeCode("ref", placed(view.origin, spanOf(it.value).start + 1, it.value.content))];
    const matters = component !== undefined || isLinkAttribute(it.name);
    return matters ? [attributeCode(it.name, JSON.stringify(it.value?.content ?? true))] : [];
  });
  const tag = placed(view.origin, spanOf(node).start + 1, component ?? JSON.stringify(node.tag));
  if (dynamic?.exp) return elementCode(valueCode(dynamic.exp, view), attributes);
  return component || attributes.length > 0 ? elementCode(tag, attributes) : [];
}

function directiveCode(node: DirectiveNode, view: View): Code[] {
  const { name, arg, exp } = node;
  if (["for", "if", "else-if", "slot"].includes(name)) return [];
  const key = arg?.loc.source ?? `v-${name}`;
  const custom = `v${pascalCase(name)}`;
  if (view.bindings.has(custom)) {
    const directive = placed(view.origin, spanOf(node).start, custom);
    return [attributeCode(key, ["$$outside(", directive, exp ? [", ", valueCode(exp, view)] : [], ")"])];
  }
  if (!exp) return name === "bind" && arg && MEMBER_PATH.test(key) ? [attributeCode(key, valueCode(arg, view))] : [];
  if (name !== "on" || !arg) return [attributeCode(key, valueCode(exp, view))];
  const text = exp.loc.source.trim();
  if (FUNCTION.test(text)) return [attributeCode(`@${key}`, valueCode(exp, view))];
  const inner = { ...view, locals: new Set([...view.locals, "$event"]) };
  const action = MEMBER_PATH.test(text)
    ? [valueCode(exp, inner), "($event)"]
    : statementsCode(view.origin, spanOf(exp), renameIn(inner));
  return [
    attributeCode(`@${key}`, [placed(view.origin, spanOf(node).start), "$$handler(($event) => { ", action, " })"]),
  ];
}
