import { expect } from "vitest";
import { extractCSharp } from "../../../../pipeline/stages/extract/csharp/extract-csharp.ts";
import { bindCSharp } from "../../../../pipeline/stages/merge/csharp/bind-csharp.ts";
import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Expr, TypeRef } from "../../../../schemas/expression.ts";
import { estateOf, type Files, runJob } from "../../../support/estate.ts";

const cache = new Map<string, Promise<never>>();

export async function factsOf(files: Files) {
  const estate = estateOf(files);
  const facts = await extractCSharp(estate, (job) => {
    const key = `${job.extractor} ${job.key}`;
    return cache.get(key) ?? cache.set(key, runJob<never>(job)).get(key)!;
  });
  return { estate, facts };
}

export function cacheInMemory() {
  const entries = new Map<string, Uint8Array>();
  return {
    entries,
    get: (key: string) => entries.get(key),
    put: (key: string, payload: Uint8Array) => entries.set(key, payload),
  };
}

/** One text is a file of its own repository. Whatever a test binds must also come back from the cache as it was. */
export async function boundCSharp(files: Files | string) {
  const { estate, facts } = await factsOf(typeof files === "string" ? { "shop/A.cs": files } : files);
  const stored = cacheInMemory();
  const bound = bindCSharp(estate, facts, stored);
  expect(bindCSharp(estate, facts, stored).files).toEqual(bound.files);
  return bound;
}

export const short = (id = "") => id.split(" ").slice(2).join(" ");

export const declarations = (bound: BoundEstate) => bound.files.flatMap((file) => file.declarations);

export function declared(bound: BoundEstate, name: string) {
  const found = declarations(bound).find((it) => it.qualifiedName === name);
  if (!found) throw new Error(`${name} is not declared.`);
  return found;
}

/** Every use inside one declaration, in source order, as `relation target`. */
export function usesIn(bound: BoundEstate, name: string) {
  const { id } = declared(bound, name);
  return bound.files
    .flatMap((file) => file.uses.filter((use) => use.from === id))
    .toSorted((a, b) => a.line - b.line || a.column - b.column)
    .map((use) => [use.relation, short(use.target), use.confidence].filter(Boolean).join(" "));
}

export const showType = (type?: TypeRef): string =>
  type ? type.name + (type.args ? `<${type.args.map(showType).join(",")}>` : "") : "";

/** A body as one line. A name is followed by `{its receiver's type}`. */
export function show(expr: Expr | undefined): string {
  const list = (items: readonly (Expr | undefined)[], separator = ", ") => items.map(show).join(separator);
  switch (expr?.kind) {
    case undefined:
      return "";
    case "name": {
      const typeArgs = expr.typeArgs ? `<${expr.typeArgs.map(showType).join(",")}>` : "";
      return `${expr.on ? `${show(expr.on)}.` : ""}${expr.name}${typeArgs}${expr.onType ? `{${showType(expr.onType)}}` : ""}`;
    }
    case "call":
      return `${show(expr.callee)}(${list(expr.args)})`;
    case "new":
      return `new ${showType(expr.type)}(${list(expr.args)})${show(expr.init)}`;
    case "local":
      return `$${expr.name}`;
    case "literal":
      return JSON.stringify(expr.value);
    case "assign":
      return `${show(expr.to)} ${expr.append ? "+=" : "="} ${show(expr.value)}`;
    case "function":
      return `(${expr.parameters.map((it) => it.name).join(", ")}) => ${show(expr.body)}`;
    case "if":
      return `if (${show(expr.test)}) ${show(expr.whenTrue)}${expr.whenFalse ? ` else ${show(expr.whenFalse)}` : ""}`;
    case "block":
      return `${expr.optional ? "?" : ""}{ ${list(expr.items, "; ")} }`;
    case "concat":
      return list(expr.parts, " + ");
    case "operator":
      return `${expr.operator}(${list(expr.operands)})`;
    case "index":
      return `${show(expr.on)}[${show(expr.key)}]`;
    case "object":
      return `{${expr.properties.map((it) => `${it.name ?? "..."}: ${show(it.value)}`).join(", ")}}`;
    case "element":
      return `<${[show(expr.tag), ...expr.attributes.map((it) => `${it.name}=${show(it.value)}`)].join(" ")}>${list(expr.children)}</>`;
    case "array":
    case "other":
      return `${expr.kind}[${list(expr.items)}]`;
    case "type":
      return `typeof(${showType(expr.type)})`;
    case "return":
    case "throw":
    case "spread":
      return `${expr.kind} ${show(expr.value)}`;
    default:
      return expr.kind;
  }
}
