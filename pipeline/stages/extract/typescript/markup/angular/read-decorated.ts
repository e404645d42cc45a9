import { ts } from "../../compiler.js";
import type { Resolver } from "../../resolve/create-resolver.ts";
import { baseClassOf } from "../../resolve/find-constructor.ts";
import { declarationOf } from "../../resolve/meaning-of.ts";
import { meaningOfPath } from "../../resolve/type-ref.ts";
import { keyText, lastName, unwrap } from "../../symbols/syntax-shapes.ts";

/** A class with one of Angular's decorators. */
export interface Decorated {
  readonly kind: string;
  readonly name: string;
  readonly node: ts.ClassDeclaration;
  readonly options: ReadonlyMap<string, ts.Expression>;
}

const KINDS = new Set(["Component", "Directive", "Pipe", "NgModule"]);

export function readDecorated(resolver: Resolver, source: ts.SourceFile): Decorated[] {
  const found: Decorated[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isClassDeclaration(node) && node.name) {
      const call = decoratorsOf(resolver, node).find(({ name }) => KINDS.has(name));
      if (call) found.push({ kind: call.name, name: node.name.text, node, options: optionsOf(call.args[0]) });
    } else ts.forEachChild(node, visit);
  };
  if (source.text.includes("@angular/core")) visit(source);
  return found;
}

interface Decorator {
  readonly name: string;
  readonly args: readonly ts.Expression[];
  readonly node: ts.Node;
}

export function decoratorsOf(resolver: Resolver, node: ts.Node): Decorator[] {
  const decorators = ts.canHaveDecorators(node) ? (ts.getDecorators(node) ?? []) : [];
  return decorators.flatMap(({ expression }) => angularCall(resolver, expression) ?? []);
}

/** `input.required()` counts as `input`. */
export function angularCall(resolver: Resolver, node: ts.Expression): Decorator | undefined {
  if (!ts.isCallExpression(node)) return undefined;
  const { expression } = node;
  const isRequired = ts.isPropertyAccessExpression(expression) && expression.name.text === "required";
  const callee = isRequired ? expression.expression : expression;
  const meaning = lastName(callee) && meaningOfPath(resolver, callee, "value");
  const imported = meaning?.kind === "external" ? meaning.import : undefined;
  return imported?.specifier.startsWith("@angular/") ? { name: imported.name, args: node.arguments, node } : undefined;
}

export function optionsOf(node: ts.Expression | undefined): Map<string, ts.Expression> {
  const properties = node && ts.isObjectLiteralExpression(node) ? node.properties : [];
  return new Map(
    properties.flatMap((it) => {
      const value = ts.isPropertyAssignment(it) ? it.initializer : ts.isShorthandPropertyAssignment(it) && it.name;
      return value ? [[keyText(it.name) ?? "", unwrap(value)] as const] : [];
    }),
  );
}

export function textOf({ checker }: Resolver, node: ts.Expression | undefined): string | undefined {
  if (!node || ts.isStringLiteralLike(node)) return node?.text;
  const type = lastName(node) && checker.getTypeAtLocation(node);
  return type?.isStringLiteral() ? type.value : undefined;
}

/** The classes in a list, through constants, spreads, `forwardRef` and `Module.forRoot()`. */
export function classesIn(resolver: Resolver, list: ts.Expression | undefined): ts.ClassDeclaration[] {
  const pending = new Set<ts.Node | undefined>([list]);
  for (const item of pending) {
    const node = item && ts.isExpression(item) ? unwrap(item) : item;
    if (!node) continue;
    if (ts.isArrayLiteralExpression(node)) for (const element of node.elements) pending.add(element);
    else if (ts.isSpreadElement(node)) pending.add(node.expression);
    else if (ts.isVariableDeclaration(node)) pending.add(node.initializer);
    else if (ts.isArrowFunction(node)) pending.add(node.body);
    else if (ts.isCallExpression(node))
      pending.add(ts.isPropertyAccessExpression(node.expression) ? node.expression.expression : node.arguments[0]);
    else if (lastName(node)) pending.add(declarationOf(meaningOfPath(resolver, node, "value")));
  }
  return [...pending].filter((node) => node !== undefined && ts.isClassDeclaration(node));
}

/** The class, then its bases. */
export function lineageOf(resolver: Resolver, node: ts.ClassDeclaration): ts.ClassDeclaration[] {
  const lineage = new Set([node]);
  for (const type of lineage) for (const base of classesIn(resolver, baseClassOf(type)?.expression)) lineage.add(base);
  return [...lineage];
}
