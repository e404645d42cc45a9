import { extractScripts } from "../../../../pipeline/stages/extract/typescript/extract-scripts.ts";
import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Expr, TypeRef } from "../../../../schemas/expression.ts";
import { estateOf, type Files, runJob } from "../../../support/estate.ts";

export const scripts = (files: Files) => extractScripts(estateOf(files), runJob);

export const declarations = (bound: BoundEstate) => bound.files.flatMap((file) => file.declarations);

/** Every use that does not come from a file's top level, as `from relation target`, without the leading `ts`. */
export function uses(bound: BoundEstate) {
  const all = bound.files.flatMap((file) => file.uses).filter(({ from }) => !from.endsWith("/"));
  const name = (id: string) => declarations(bound).find((it) => it.id === id)?.qualifiedName;
  return all.map(({ from, relation, target }) => `${name(from)} ${relation} ${target.slice(3)}`);
}

export const calls = (bound: BoundEstate) => uses(bound).filter((use) => / (calls|renders) /.test(use));

export function declaration(bound: BoundEstate, qualifiedName: string) {
  const found = declarations(bound).find((it) => it.qualifiedName === qualifiedName);
  if (!found) throw new Error(`No declaration ${qualifiedName}`);
  return found;
}

function printType({ name, library, args }: TypeRef): string {
  return `${library ? `${library}:` : ""}${name}${args ? `<${args.map(printType).join(", ")}>` : ""}`;
}

/** A body on one line: `$local`, `@bound`, `library:name` and `receiver{Type}.member`. */
export function print(expr: Expr | undefined): string {
  const list = (items: readonly Expr[], separator = ", ") => items.map(print).join(separator);
  const keyed = (items: readonly { name?: string; value: Expr }[]) =>
    items.map(({ name, value }) => `${name ?? "..."}: ${print(value)}`).join(", ");
  switch (expr?.kind) {
    case undefined:
      return "";
    case "name": {
      const on = expr.on ? `${print(expr.on)}${expr.onType ? `{${printType(expr.onType)}}` : ""}.` : "";
      const typeArgs = expr.typeArgs ? `<${expr.typeArgs.map(printType).join(", ")}>` : "";
      return `${on}${expr.library ? `${expr.library}:` : ""}${expr.target ? "@" : ""}${expr.name}${typeArgs}`;
    }
    case "local":
      return `$${expr.name}`;
    case "literal":
      return JSON.stringify(expr.value);
    case "call":
      return `${print(expr.callee)}(${list(expr.args)})`;
    case "new":
      return `new ${printType(expr.type)}(${list(expr.args)})`;
    case "function":
      return `(${expr.parameters.map(({ name }) => name).join(", ")}) => ${print(expr.body)}`;
    case "element":
      return `<${print(expr.tag)} ${keyed(expr.attributes)}>${list(expr.children)}</>`;
    case "assign":
      return `${print(expr.to)} ${expr.append ? "+=" : "="} ${print(expr.value)}`;
    case "if":
      return `if ${print(expr.test)} then ${print(expr.whenTrue)}${expr.whenFalse ? ` else ${print(expr.whenFalse)}` : ""}`;
    case "concat":
      return list(expr.parts, " + ");
    case "object":
      return `{${keyed(expr.properties)}}`;
    case "array":
      return `[${list(expr.items)}]`;
    case "index":
      return `${print(expr.on)}[${print(expr.key)}]`;
    case "operator":
      return `${expr.operator}(${list(expr.operands)})`;
    case "block":
      return `${expr.optional ? "maybe" : ""}{ ${list(expr.items, "; ")} }`;
    case "other":
      return `other(${list(expr.items)})`;
    case "return":
    case "throw":
    case "spread":
      return `${expr.kind} ${print(expr.value)}`;
    default:
      return expr?.kind ?? "";
  }
}

/** The uses that one declaration makes, as `line relation target`. */
export function usesFrom(bound: BoundEstate, from: string) {
  const name = (id: string) => declarations(bound).find((it) => it.id === id)?.qualifiedName;
  const found = bound.files.flatMap((file) => file.uses).filter((use) => name(use.from) === from);
  return found.map(({ line, relation, target }) => `${line} ${relation} ${name(target)}`);
}
