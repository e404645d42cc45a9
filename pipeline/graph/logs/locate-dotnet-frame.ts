import type { DotnetFrame } from "../../../schemas/log-facts.ts";
import { isTypeKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../cell.ts";
import { type CodeMap, narrowed, type Origin } from "./code-map.ts";

const ACCESSOR = /^(?:get|set|init|add|remove)_/;
const MARKUP = /\.(?:razor|cshtml)$/i;

/** The names decide. The path and line only choose among overloads, and count where they still lie in the member. */
export function locateDotnetFrame(code: CodeMap, frame: DotnetFrame): readonly Origin[] {
  const { symbols } = code;
  const { owners, member, parameters, path, line } = frame;
  const like = path === null ? [] : code.filesLike(path);
  const most = Math.max(...like.map(({ agreed }) => agreed));
  const files = like.filter(({ agreed }) => agreed === most).map(({ file }) => file);
  const atLine = (file: number): Origin[] => {
    const symbol = line === null ? undefined : code.codeAt(file, line);
    return symbol === undefined || line === null ? [] : [{ symbol, file, line, confidence: "inferred" }];
  };
  if (member === "Main$") {
    return path === null ? code.named("Program.cs").map((symbol) => code.declared(symbol)) : files.flatMap(atLine);
  }

  const typeName = owners.at(-1) ?? "";
  const types = typesOf(code, owners);
  if (types.length === 0) return path !== null && MARKUP.test(path) && most > 1 ? files.flatMap(atLine) : [];
  const members = [...new Set([member === ".ctor" ? typeName : member, member.replace(ACCESSOR, "")])]
    .flatMap((name) => code.named(name))
    .filter((symbol) => types.includes(symbols.parent[symbol] ?? -1));

  const placed = files.flatMap((file): Origin[] => {
    const around = line === null ? [] : code.around(file, line);
    const symbol = around.find((it) => members.includes(it));
    if (line === null || symbol === undefined) {
      // Initialisers, indexers, operators and markup have other names at run time.
      return members.length === 0 && around.some((it) => types.includes(it)) ? atLine(file) : [];
    }
    // An inline handler belongs to its route.
    const route = around.slice(0, around.indexOf(symbol)).find((it) => symbols.kind[it] === "route");
    return [{ symbol: route ?? symbol, file, line, confidence: "exact" }];
  });
  if (placed.length > 0) return placed;
  const fitting = narrowed(members, (symbol) => parameters?.join() === parametersOf(code.signatures[symbol] ?? ""));
  return narrowed(members.length > 0 ? fitting : types, (symbol) => files.includes(cell(symbols.file, symbol))).map(
    (symbol) => code.declared(symbol),
  );
}

/** The name of an explicit implementation starts with its interface's, which reads as further owners. */
function typesOf({ named, symbols }: CodeMap, owners: readonly string[]): number[] {
  const shortest = /^I[A-Z]/.test(owners.at(-1) ?? "") ? 1 : owners.length;
  for (let length = owners.length; length >= shortest; length--) {
    const names = owners.slice(0, length);
    const types = named(names.at(-1) ?? "").filter(
      (type) => isTypeKind(cell(symbols.kind, type)) && isNamed(cell(symbols.id, type), names),
    );
    if (types.length > 0) return types;
  }
  return [];
}

/** An id ends in the namespace and the types: ``Shop/Orders/Store`1#Shelf#``. */
function isNamed(id: string, owners: readonly string[]): boolean {
  const dotted = id.replace(/`\d+/g, "").replace(/[/#]/g, ".");
  return id.startsWith("cs ") && dotted.endsWith(` ${owners.join(".")}.`);
}

/** The names alone, since a trace spells types as the runtime does. */
function parametersOf(signature: string): string {
  let list = signature.slice(0, signature.lastIndexOf(")"));
  for (let depth = 0; depth < 4; depth++) list = list.replace(/<[^<>]*>|\[[^[\]]*\]|\([^()]*\)/g, "");
  return list
    .slice(list.indexOf("(") + 1)
    .split(",")
    .map((parameter) => /\w*$/.exec(parameter.replace(/=.*/s, "").trim())?.[0])
    .join();
}
