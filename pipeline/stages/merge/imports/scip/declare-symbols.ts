import type { Declaration } from "../../../../../schemas/bound.ts";
import type { SourceFile } from "../../../../../schemas/estate.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import { sha256 } from "../../../../sources/sha256.ts";
import { baseName } from "../../../../text/base-name.ts";
import { findExtent } from "./find-extent.ts";
import { kindOf } from "./kind-of.ts";
import type { IndexedFile } from "./match-documents.ts";
import { type Descriptor, isModule, isParameter, type ScipSymbol } from "./parse-symbol.ts";
import type { Extent } from "./place-occurrences.ts";

/** A declaration in a language that only the index reads. */
export interface Defined {
  readonly symbol: ScipSymbol;
  readonly declaration: Declaration;
  readonly extent: Extent;
  /** What it and its owner are called in the whole index, since a method may stand in another file than its type. */
  readonly key: string;
  readonly ownerKey: string;
}

const MARKS: Partial<Record<Descriptor["suffix"], string>> = { type: "#", method: "().", macro: "!", namespace: "/" };
const spell = (path: readonly Descriptor[]): string => path.map((it) => it.name + (MARKS[it.suffix] ?? ".")).join("");

export function declareFile({ repo, path, text }: SourceFile): Declaration {
  return {
    id: `scip ${repo} ${path}/`,
    kind: "file",
    name: baseName(path),
    qualifiedName: path,
    line: 1,
    column: 1,
    startLine: 1,
    endLine: text.trimEnd().split("\n").length,
    hash: sha256(text).slice(0, 16),
    visibility: "public",
  };
}

/** Ids leave out the package's version and the numbers of overloads, which change while the code does not. */
export function declareSymbols({ source, lines, occurrences, information }: IndexedFile): Defined[] {
  const fileId = declareFile(source).id;
  const linesWithNames = new Set(occurrences.map(({ line }) => line));
  const definitions = occurrences.filter(
    ({ isDefinition, symbol, text }) => isDefinition && text && isDeclared(symbol),
  );
  const namesakes = groupBy(new Set(definitions.map(({ symbol }) => symbol)), (it) => spell(it.descriptors));
  const ids = new Map<ScipSymbol, string>();
  return definitions.map((definition): Defined => {
    const { symbol, line, column } = definition;
    const whole = withoutImpl(symbol.descriptors);
    const path = whole.filter(({ suffix }) => suffix !== "namespace");
    const kind = kindOf(path, information.get(symbol));
    const written = path.at(-1)?.name ?? "";
    const name = /^[<.]/.test(written) ? (definition.text ?? written) : written;
    const extent = findExtent(definition, lines, linesWithNames);
    const head = lines
      .slice(line - 1, Math.min(extent.end.line, line + 30))
      .join(" ")
      .slice(column - 1);
    const isOverloaded = (namesakes.get(spell(symbol.descriptors))?.length ?? 0) > 1;
    const parameters = isOverloaded ? (/\(([^)]*)\)/.exec(head)?.[1] ?? "").trim().replace(/\s+/g, " ") : "";
    const id = ids.get(symbol) ?? fileId + spell(path).replace(/\(\)\.$/, () => `(${parameters}).`);
    ids.set(symbol, id);
    return {
      symbol,
      extent,
      key: `${symbol.package} ${spell(whole)}`,
      ownerKey: `${symbol.package} ${spell(whole.slice(0, -1))}`,
      declaration: {
        id,
        kind,
        name,
        qualifiedName: [...path.slice(0, -1).map((it) => it.name), name].join("."),
        parent: fileId,
        line,
        column,
        startLine: Math.min(extent.start.line, line),
        endLine: Math.max(extent.end.line, line),
        hash: "",
        visibility: /^_(?!_.*__$)/.test(name) ? "private" : "public",
      },
    };
  });
}

function isDeclared(symbol: ScipSymbol): boolean {
  const last = symbol.descriptors.at(-1);
  return last !== undefined && last.suffix !== "meta" && !isModule(symbol) && !isParameter(symbol);
}

/** rust-analyzer writes a method as `impl#[Type][Trait]name().` */
function withoutImpl(path: readonly Descriptor[]): Descriptor[] {
  return path.flatMap((it, at): Descriptor[] => {
    const next = path[at + 1];
    if (it.name === "impl" && next?.suffix === "type_parameter")
      return [{ name: next.name.replace(/<.*/, ""), suffix: "type" }];
    return it.suffix === "type_parameter" ? [] : [it];
  });
}
