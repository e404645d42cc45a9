import type { EdgeRow, SymbolRow } from "../../../../schemas/tables.ts";
import type { FeatureKind } from "../../../../schemas/vectors.ts";
import { isTypeKind, type Relation } from "../../../../schemas/vocabulary.ts";
import { memoize } from "../../../graph/multimap.ts";
import { baseName } from "../../../text/base-name.ts";
import { conceptsIn, stemWord } from "../../../vectors/concepts-in.ts";
import type { Features } from "../../../vectors/features.ts";
import { sortOf } from "../../../vectors/sort-of.ts";
import { ownerOf, type Subjects } from "./subjects.ts";
import { startVocabulary } from "./vocabulary.ts";
import type { Add } from "./count-parts.ts";
import { type Part, weigh } from "./weigh.ts";

/** Words of a signature that belong to its language. */
const PLUMBING =
  /\b(?:void|bool(?:ean)?|bit|byte|char|u?int|long|short|float|double|decimal|number|string|object|any|unknown|null|undefined|this|ref|out(?:put)?|params|readonly|max|(?:tiny|small|big)int|n?(?:var)?char|varbinary|uniqueidentifier|guid|datetime(?:2|offset)?|cancellationtoken|(?:value)?task|promise|observable|i?(?:readonly)?(?:enumerable|collection|list|array|dictionary))\b/gi;
const CALLING: ReadonlySet<Relation> = new Set(["calls", "renders", "requests", "handled_by", "executes"]);
/** A pattern counts as if it were named this often. */
const PATTERN_COUNT = 4;
const DEEPEST_ACCESS = 4;
const NONE: readonly never[] = [];

/** What a symbol is about, in terms that are the same in every language: everything is keyed by its stems. */
export function designFeatures({ symbols, files, edges, held, inside, bySize }: Subjects): Features {
  const { words, number } = startVocabulary();
  const stemOf = memoize(stemWord);
  const conceptsOf = memoize((name: string) =>
    conceptsIn(name, stemOf).map(({ stem, word }) => number("concept", stem, word)),
  );
  /** Worked out once for each symbol. */
  const each = (compute: (row: SymbolRow) => readonly number[]): ((symbol: number) => readonly number[]) => {
    const known: (readonly number[] | undefined)[] = symbols.map(() => undefined);
    return (symbol) => (known[symbol] ??= compute(symbols[symbol]!));
  };
  const keyOf = memoize((name: string) =>
    conceptsOf(name)
      .map((feature) => words[feature]!.key)
      .join(" "),
  );
  const asTarget = (kind: FeatureKind, prefix = ""): ((symbol: number) => readonly number[]) =>
    each((row) => {
      const key = keyOf(ownName(row));
      const isShort = kind === "member" || row.kind === "method" || row.kind === "constructor";
      return key ? [number(kind, prefix + key, prefix + (isShort ? row.short_name : row.name))] : NONE;
    });
  const [asMember, asCalled, asUsed] = [asTarget("member"), asTarget("calls"), asTarget("uses")];
  const [asRead, asWritten, asBase] = [asTarget("reads"), asTarget("writes"), asTarget("role", "kind of ")];

  const leaving: (EdgeRow[] | undefined)[] = symbols.map(() => undefined);
  for (const edge of edges) if (isTelling(edge)) (leaving[edge.source] ??= []).push(edge);
  const edgesOf = (symbol: number): readonly EdgeRow[] => leaving[symbol] ?? NONE;
  const nameOf = each((row) => conceptsOf(ownName(row)));
  const inSignature = memoize((signature: string) =>
    (
      signature
        .replace(/(["'`]).*\1/s, "")
        .replace(PLUMBING, "")
        .match(/[\p{L}\p{N}_]+/gu) ?? []
    ).flatMap(conceptsOf),
  );
  const mentions = each(({ symbol, signature }) => [
    ...new Set([...inSignature(signature ?? ""), ...edgesOf(symbol).flatMap(({ target }) => nameOf(target))]),
  ]);
  const links = each(({ symbol }) =>
    edgesOf(symbol).flatMap(({ relation, target }) => {
      if (CALLING.has(relation)) return asCalled(target);
      return !isBase(relation) && isTypeKind(symbols[target]!.kind) ? asUsed(target) : NONE;
    }),
  );

  /** Through procedures and views, so that code which calls one compares with code that uses an ORM. */
  function accessFrom(symbol: number, depth: number, found: Set<number>, seen: Set<number>): Set<number> {
    for (const { relation, target } of edgesOf(symbol)) {
      const { kind } = symbols[target]!;
      if (kind !== "view" && (relation === "reads" || relation === "writes")) {
        for (const feature of (relation === "reads" ? asRead : asWritten)(target)) found.add(feature);
      }
      const isPassed = kind === "view" || kind === "procedure" || kind === "sql_function" || kind === "synonym";
      if (isPassed && depth < DEEPEST_ACCESS && !seen.has(target))
        accessFrom(target, depth + 1, found, seen.add(target));
    }
    return found;
  }
  const access = each(({ symbol }) => (leaving[symbol] ? [...accessFrom(symbol, 0, new Set(), new Set())] : NONE));

  const bases = each(({ symbol }) =>
    edgesOf(symbol).flatMap(({ relation, target }) => (isBase(relation) ? asBase(target) : NONE)),
  );
  const asRole = memoize((role: string) => number("role", role, role));
  const addRoles = (symbol: number, add: Add): void => {
    const { kind, layer, pattern } = symbols[symbol]!;
    const part = kind === "method" || kind === "function" || kind === "procedure" ? "callable" : kind;
    // Where a kind is a sort of its own, all that is compared has it.
    if (kind !== "file") add(asRole(part), sortOf(kind) === "type" || kind === "constructor" ? 1 : 0.3);
    if (layer !== "other") add(asRole(layer), 1);
    if (pattern !== null && pattern !== kind) add(asRole(pattern), PATTERN_COUNT);
    addAll(bases(symbol), 1, add);
  };
  /** A route has no body but its handlers'. */
  const within = each(({ symbol, kind }) =>
    kind === "route"
      ? [
          ...inside(symbol),
          ...edgesOf(symbol).flatMap(({ relation, target }) => (relation === "handled_by" ? target : [])),
        ]
      : inside(symbol),
  );
  const around = each((row) => {
    const owner = ownerOf(row, symbols);
    return owner ? nameOf(owner.symbol) : conceptsOf(files[row.file]!.path.split("/").at(-2) ?? "");
  });
  const isTop = (symbol: number): boolean => !ownerOf(symbols[symbol]!, symbols);
  const isListed = (symbol: number): boolean =>
    symbols[symbol]!.origin === null && symbols[symbol]!.kind !== "constructor";

  const throughout =
    (of: (symbol: number) => readonly number[]): Part["collect"] =>
    (symbol, add) => {
      addAll(of(symbol), 1, add);
      for (const member of within(symbol)) addAll(of(member), 1, add);
    };
  const name: Part["collect"] = (symbol, add) => {
    addAll(nameOf(symbol), 1, add);
    addAll(around(symbol), isTop(symbol) ? 0.3 : 0.5, add);
  };
  const content: Part["collect"] = (symbol, add) => {
    addAll(mentions(symbol), 1, add);
    for (const member of within(symbol)) {
      addAll(nameOf(member), 1, add);
      addAll(mentions(member), 0.3, add);
    }
  };
  const members: Part["collect"] = (symbol, add) => {
    for (const member of inside(symbol)) if (isListed(member)) addAll(asMember(member), 1, add);
  };
  const role: Part["collect"] = (symbol, add) => {
    addRoles(symbol, add);
    if (symbols[symbol]!.kind === "file") for (const top of inside(symbol).filter(isTop)) addRoles(top, add);
  };
  const parts: Part[] = [
    { share: 0.8, most: () => 14, collect: name },
    { share: 0.6, most: bySize(10, 24), collect: content },
    { share: 0.6, most: bySize(4, 24), collect: members },
    { share: 0.5, most: () => 6, collect: role },
    { share: 0.6, most: bySize(8, 16), collect: throughout(access) },
    { share: 0.5, most: bySize(8, 16), collect: throughout(links) },
  ];
  return weigh(symbols.length, held, parts, words);
}

/** A dispatch repeats the call beside it. */
function isTelling({ confidence, relation, source, target }: EdgeRow): boolean {
  return confidence !== "possible" && relation !== "dispatches" && relation !== "overrides" && source !== target;
}

function isBase(relation: Relation): boolean {
  return relation === "inherits" || relation === "implements";
}

function ownName({ kind, name, short_name }: SymbolRow): string {
  if (kind === "file") return baseName(name).replace(/\.\w+$/, "");
  return kind === "route" || kind === "screen" ? name : short_name;
}

function addAll(features: readonly number[], amount: number, add: Add): void {
  for (const feature of features) add(feature, amount);
}
