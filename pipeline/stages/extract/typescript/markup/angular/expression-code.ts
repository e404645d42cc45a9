import * as ng from "@angular/compiler";
import { type Code, listed, type Origin, placed } from "../generate-script.ts";
import type { Decorated } from "./read-decorated.ts";
import type { TemplateScope } from "./template-scopes.ts";

export interface View {
  readonly origin: Origin;
  readonly scope: TemplateScope;
  /** The template's own variables; any other name is the component's. */
  readonly locals: ReadonlySet<string>;
  /** What the component's file calls a class. */
  readonly nameOf: (type: Decorated) => string;
}

const TYPED_PIPES = new Map([
  ["async", "$$value"],
  ["ngrxPush", "$$value"],
  ["slice", "$$like"],
  ["keyvalue", "$$entries"],
]);

/** Markup allows names that a script does not, such as `default`. */
export function localName(name: string): string {
  return `_${name.replaceAll(/[^\p{ID_Continue}$]/gu, "_")}`;
}

export function withLocals(view: View, variables: readonly { readonly name: string }[]): View {
  return { ...view, locals: new Set([...view.locals, ...variables.map(({ name }) => name)]) };
}

export function expressionCode(node: ng.AST, view: View): Code {
  const code = (part: ng.AST): Code => expressionCode(part, view);
  const all = (parts: readonly ng.AST[]): Code => listed(parts.map(code));
  if (node instanceof ng.ASTWithSource) return code(node.ast);
  if (node instanceof ng.PropertyRead || node instanceof ng.SafePropertyRead) {
    const name = placed(view.origin, node.nameSpan.start, node.name);
    if (node.receiver instanceof ng.ImplicitReceiver)
      return view.locals.has(node.name) ? localName(node.name) : ["this.", name];
    return node.name === "" ? code(node.receiver) : [code(node.receiver), ".", name];
  }
  if (node instanceof ng.ThisReceiver) return "this";
  if (node instanceof ng.Call || node instanceof ng.SafeCall) {
    const isCast = node.receiver instanceof ng.PropertyRead && node.receiver.name === "$any";
    return [isCast ? "$$unknown" : code(node.receiver), "(", all(node.args), ")"];
  }
  if (node instanceof ng.KeyedRead || node instanceof ng.SafeKeyedRead)
    return [code(node.receiver), "[", code(node.key), "]"];
  if (node instanceof ng.BindingPipe) return [pipeCode(node, view), "(", all([node.exp, ...node.args]), ")"];
  if (node instanceof ng.LiteralPrimitive) {
    if (typeof node.value !== "string") return `(${String(node.value)})`;
    return placed(view.origin, node.sourceSpan.start, JSON.stringify(node.value));
  }
  if (node instanceof ng.Interpolation) return joined(node.strings, node.expressions.map(code));
  if (node instanceof ng.TemplateLiteral) {
    const texts = node.elements.map(({ text }) => text);
    return joined(texts, node.expressions.map(code));
  }
  if (node instanceof ng.TaggedTemplateLiteral) return [code(node.tag), "(", code(node.template), ")"];
  if (node instanceof ng.LiteralArray) return ["[", all(node.expressions), "]"];
  if (node instanceof ng.LiteralMap) {
    const keys = node.keys.map((key) => (key.kind === "spread" ? "..." : `${JSON.stringify(key.key)}: `));
    return ["({", listed(node.values.map((value, index) => [keys[index] ?? "", code(value)])), "})"];
  }
  if (node instanceof ng.SpreadElement) return ["...", code(node.expression)];
  if (node instanceof ng.Conditional)
    return ["(", code(node.condition), " ? ", code(node.trueExp), " : ", code(node.falseExp), ")"];
  if (node instanceof ng.Unary) return ["(", node.operator, code(node.expr), ")"];
  if (node instanceof ng.Binary) return ["(", code(node.left), ` ${node.operation} `, code(node.right), ")"];
  if (node instanceof ng.PrefixNot) return ["(!", code(node.expression), ")"];
  if (node instanceof ng.TypeofExpression) return ["(typeof ", code(node.expression), ")"];
  if (node instanceof ng.VoidExpression) return ["(void ", code(node.expression), ")"];
  if (node instanceof ng.NonNullAssert || node instanceof ng.ParenthesizedExpression) return code(node.expression);
  if (node instanceof ng.Chain) return ["(", all(node.expressions), ")"];
  if (node instanceof ng.ArrowFunction) {
    const names = listed(node.parameters.map(({ name }) => localName(name)));
    return ["((", names, ") => ", expressionCode(node.body, withLocals(view, node.parameters)), ")"];
  }
  return "$$outside()";
}

function pipeCode({ name, nameSpan }: ng.BindingPipe, view: View): Code {
  const pipe = view.scope.pipe(name);
  if (!pipe) return TYPED_PIPES.get(name) ?? "$$outside";
  return [`$$instance(${view.nameOf(pipe)}).`, placed(view.origin, nameSpan.start, "transform")];
}

function joined(texts: readonly string[], values: readonly Code[]): Code {
  const rest = values.map((value, index) => [" + ", value, " + ", JSON.stringify(texts[index + 1] ?? "")]);
  return ["(", JSON.stringify(texts[0] ?? ""), rest, ")"];
}
