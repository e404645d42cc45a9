import type { SymbolKind } from "../../../../../schemas/vocabulary.ts";
import type { Information } from "./match-documents.ts";
import type { Descriptor } from "./parse-symbol.ts";

/** SCIP's `Kind` numbers, where they say more than a descriptor does. */
const NUMBERS: readonly (readonly [SymbolKind, ...number[]])[] = [
  ["interface", 21, 42, 53, 56],
  ["struct", 49, 59],
  ["enum", 11],
  ["enum_member", 12],
  ["type_alias", 3, 55],
  ["delegate", 73],
  ["constructor", 9],
  ["method", 26, 66, 67, 68, 69, 70, 71, 76, 80],
  ["property", 41, 81],
  ["event", 13, 78],
];
const BY_NUMBER = new Map(NUMBERS.flatMap(([kind, ...numbers]) => numbers.map((it) => [it, kind] as const)));
const BY_KEYWORD: Readonly<Record<string, SymbolKind>> = {
  interface: "interface",
  trait: "interface",
  protocol: "interface",
  struct: "struct",
  enum: "enum",
};
const CONSTRUCTOR = /^(?:<init>|<constructor>|\.ctor|__init__|__construct|initialize)$/;

export function kindOf(path: readonly Descriptor[], information: Information | undefined): SymbolKind {
  const [last, owner] = [path.at(-1), path.at(-2)];
  const isMember = owner?.suffix === "type";
  if (isMember && last?.suffix === "method" && (CONSTRUCTOR.test(last.name) || last.name === owner.name))
    return "constructor";
  const stated = BY_NUMBER.get(information?.kind ?? 0);
  if (stated) return stated;
  if (last?.suffix === "type") return BY_KEYWORD[information?.keyword ?? ""] ?? "class";
  if (last?.suffix === "term") return isMember ? "field" : "variable";
  return isMember ? "method" : "function";
}

export function isCallableKind(kind: SymbolKind): boolean {
  return kind === "function" || kind === "method" || kind === "constructor";
}
