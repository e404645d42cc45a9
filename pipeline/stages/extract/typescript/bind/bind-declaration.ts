import { ts } from "../compiler.js";
import type { Declaration } from "../../../../../schemas/bound.ts";
import type { Expr } from "../../../../../schemas/expression.ts";
import { classOf } from "../resolve/find-constructor.ts";
import { literalOverrides, typeOverrides } from "../resolve/find-overrides.ts";
import { declaredType, typeRefOf } from "../resolve/type-ref.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { bindDecorators, bindFunction } from "./bind-function.ts";
import { bindHeritage } from "./bind-heritage.ts";
import { partOf } from "./bind-pattern.ts";
import { bindSetup } from "./bind-setup.ts";
import { block, type FileBinder } from "./file-binder.ts";
import { recordTypes } from "./record-types.ts";

type Contents = Pick<
  Declaration,
  "attributes" | "bases" | "overrides" | "typeParameters" | "parameters" | "type" | "body" | "value"
>;

/** All of a declaration that needs names bound. */
export function bindDeclaration(binder: FileBinder, symbol: ScriptSymbol): Contents {
  const { node, nameNode, functions } = symbol;
  if (ts.isComputedPropertyName(nameNode) && !symbol.inline) binder.expression(nameNode.expression);
  const attributes = [...new Set([node, ...functions])].flatMap((it) => bindDecorators(binder, it));
  return { ...(attributes.length > 0 && { attributes }), ...bindContents(binder, symbol) };
}

function bindContents(binder: FileBinder, symbol: ScriptSymbol): Contents {
  const { node } = symbol;
  if (ts.isSourceFile(node)) {
    const setup = new Set(binder.table.symbols.flatMap(({ statements = [] }) => statements));
    return bodyOf(node.statements.filter((it) => !setup.has(it)).map(binder.statement));
  }
  if (symbol.statements) return { parameters: [], ...bodyOf(bindSetup(binder, symbol)) };
  if (symbol.kind === "component") return {};
  if (ts.isModuleDeclaration(node)) {
    return node.body && ts.isModuleBlock(node.body) ? bodyOf(node.body.statements.map(binder.statement)) : {};
  }
  if (hasAnnotation(node)) recordTypes(binder, [node.type]);
  const type = ts.isInterfaceDeclaration(node) ? node : classOf(symbol);
  if (type) return bindType(binder, type);
  if (ts.isTypeAliasDeclaration(node)) {
    recordTypes(binder, [node]);
    const aliased = typeRefOf(binder.resolver, node.type);
    return { ...typeParametersOf(node), ...(aliased && { type: aliased }) };
  }
  return symbol.functions.length > 0 ? bindCallable(binder, symbol) : bindValue(binder, symbol);
}

function hasAnnotation(
  node: ts.Node,
): node is ts.VariableDeclaration | ts.PropertyDeclaration | ts.PropertySignature | ts.ParameterDeclaration {
  return (
    ts.isVariableDeclaration(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isPropertySignature(node) ||
    ts.isParameter(node)
  );
}

function bodyOf(items: readonly Expr[]): Contents {
  const body = block(items);
  return body.kind === "block" && body.items.length === 0 ? {} : { body };
}

function typeParametersOf(node: ts.DeclarationWithTypeParameterChildren): Contents {
  const names = node.typeParameters?.map(({ name }) => name.text);
  return names ? { typeParameters: names } : {};
}

function bindType(binder: FileBinder, node: ts.ClassLikeDeclaration | ts.InterfaceDeclaration): Contents {
  recordTypes(binder, node.typeParameters);
  const bases = bindHeritage(binder, node);
  const overrides = typeOverrides(binder.resolver, node);
  // Static blocks, signatures and members with computed names are no symbols.
  const code = [...node.members]
    .filter((member) => !binder.table.byNode.has(member))
    .flatMap((member) => {
      if (ts.isClassStaticBlockDeclaration(member)) return binder.statement(member.body);
      if (member.name && ts.isComputedPropertyName(member.name)) binder.expression(member.name.expression);
      if (ts.isFunctionLike(member)) return bindFunction(binder, member).body ?? [];
      if (hasAnnotation(member)) recordTypes(binder, [member.type]);
      return ts.isPropertyDeclaration(member) && member.initializer ? binder.expression(member.initializer) : [];
    });
  return {
    ...typeParametersOf(node),
    ...(bases.length > 0 && { bases }),
    ...(overrides.length > 0 && { overrides }),
    ...bodyOf(code),
  };
}

function bindCallable(binder: FileBinder, { kind, functions, initializer, inline }: ScriptSymbol): Contents {
  // Only for the names in casts and wrappers around the function.
  if (initializer && !inline) binder.expression(initializer);
  const bound = functions.map((fn) => bindFunction(binder, fn));
  const bodies = bound.flatMap(({ body }) => body ?? []);
  const main = functions.find((fn) => !ts.isSetAccessor(fn));
  const type = typeRefOf(binder.resolver, main ? main.type : functions[0]?.parameters[0]?.type);
  const parameters = bound.flatMap((it) => it.parameters);
  return {
    ...(main && typeParametersOf(main)),
    ...((kind !== "property" || parameters.length > 0) && { parameters }),
    ...(type && { type }),
    ...(bodies[0] && { body: bodies.length > 1 ? accessors(functions, bodies) : bodies[0] }),
  };
}

/** The setter may not run, and comes first so that it does not stand behind the getter's `return`. */
function accessors(functions: readonly ts.SignatureDeclaration[], bodies: readonly Expr[]): Expr {
  const setters = bodies.filter((_, index) => functions[index]?.kind === ts.SyntaxKind.SetAccessor);
  return block([{ kind: "block", items: setters, optional: true }, ...bodies.filter((it) => !setters.includes(it))]);
}

function bindValue(binder: FileBinder, symbol: ScriptSymbol): Contents {
  const { node, initializer } = symbol;
  const type = declaredType(binder.resolver, node);
  const value = ts.isBindingElement(node) ? destructured(binder, node) : initializer && binder.expression(initializer);
  const overrides = literalOverrides(binder.resolver, symbol);
  return { ...(type && { type }), ...(value && { value }), ...(overrides.length > 0 && { overrides }) };
}

function destructured(binder: FileBinder, node: ts.BindingElement): Expr | undefined {
  const owner = node.parent.parent;
  if (!ts.isBindingElement(owner)) recordTypes(binder, [owner.type]);
  const whole = ts.isBindingElement(owner)
    ? destructured(binder, owner)
    : owner.initializer && binder.expression(owner.initializer);
  return whole && partOf(binder, node, whole);
}
