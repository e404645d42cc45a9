import type { BoundFile, Declaration, Use } from "../../../../../schemas/bound.ts";
import type { Expr, Position, SymbolId } from "../../../../../schemas/expression.ts";
import { isTypeKind, type Relation } from "../../../../../schemas/vocabulary.ts";
import { append, groupBy } from "../../../../graph/multimap.ts";
import { sha256 } from "../../../../sources/sha256.ts";
import { blankRegions } from "./blank-regions.ts";
import { declareFile, type Defined } from "./declare-symbols.ts";
import { findUnbound } from "./find-unbound.ts";
import { isCallableKind } from "./kind-of.ts";
import type { Links } from "./link-symbols.ts";
import type { IndexedFile } from "./match-documents.ts";
import { comparePositions, type Occurrence, placeKey } from "./place-occurrences.ts";
import { readUse, textAround } from "./read-use.ts";
import type { Count } from "./start-tally.ts";
import { whyUnlinked } from "./why-unlinked.ts";

/** Binds a file of a language that only the index reads. A body is the list of what it names, without arguments. */
export function bindFile(
  file: IndexedFile,
  links: Links,
  names: ReadonlySet<string>,
  count: Count,
): Omit<BoundFile, "project"> {
  const { source, lines } = file;
  const top = declareFile(source);
  const defined = links.defined.get(file) ?? [];
  const holderAt = findHolders(defined, top);
  const uses: Use[] = [];
  const steps = new Map<SymbolId, Expr[]>();
  const explained = new Set<string>();
  const counts = { bound: 0, candidates: 0, external: 0 };
  const seen = new Set<string>();

  for (const at of file.change ? [] : file.occurrences) {
    const meant = links.targets(at.symbol, source.key);
    const item = at.isDefinition ? "definition" : "reference";
    const why = meant.length === 0 ? whyUnlinked(at.symbol, links) : undefined;
    if (why !== "undefined_symbol" && why !== "changed_file")
      for (let offset = 0; offset < (at.text?.length ?? 0); offset++)
        explained.add(placeKey({ line: at.line, column: at.column + offset }));
    const key = `${item} ${placeKey(at)} ${meant[0]?.id}`;
    const reason = why ?? (seen.has(key) ? "same_place" : null);
    seen.add(key);
    count(item, reason ? "dropped" : "kept", reason);
    if (why === "library") counts.external++;
    if (reason || at.isDefinition) continue;
    counts[meant.length > 1 ? "candidates" : "bound"]++;
    const holder = holderAt(at);
    for (const declaration of meant) {
      const { target, relation: read } = readUse(at, declaration, lines, links);
      const isBase =
        at.line <= holder.line + 3 && links.withHierarchy(holder).bases?.some(({ symbol }) => symbol === target.id);
      const relation = !isBase
        ? read
        : target.kind === "interface" && holder.kind !== "interface"
          ? "implements"
          : "inherits";
      const confidence = meant.length > 1 ? "possible" : "exact";
      uses.push({
        line: at.line,
        column: at.column,
        from: holder.id,
        target: target.id,
        relation,
        confidence,
        rule: "scip",
      });
      // Outside every declaration, a name that is not called is as a rule being imported.
      if (at.isImport || (holder === top && relation === "references") || declaration !== meant[0]) continue;
      const step = stepOf(at, meant, { target, relation }, lines, links);
      if (step) append(steps, holder.id, step);
    }
  }

  const unresolved = findUnbound({
    code: blankRegions(source, ["comment", "string"]),
    names,
    explained,
    holderAt: (at) => holderAt(at).id,
    reason: file.change ? "changed_since_indexed" : "not_indexed",
  });
  const code = groupBy(
    blankRegions(source, ["comment"]).map((text, index) => ({ text, line: index + 1 })),
    ({ line }) => holderAt({ line, column: Infinity }, true).id,
  );
  const last = new Map(defined.map(({ declaration }) => [declaration.id, declaration]));
  function finished(declaration: Declaration): Declaration {
    const { id, kind, parent, line } = declaration;
    const text = code.get(id)?.map((it) => it.text) ?? [lines[line - 1] ?? ""];
    const hashed = links.withHierarchy({
      ...declaration,
      hash: sha256(text.join("").replace(/\s+/g, "")).slice(0, 16),
    });
    const items = steps.get(id) ?? [];
    // Of the declarations that share an id, such as Python's overloads, the last is the one that runs.
    if (declaration !== top && last.get(id) !== declaration) return hashed;
    const hasBody = isCallableKind(kind)
      ? items.length > 0 || links.declaration(parent)?.kind !== "interface"
      : kind === "file" && items.length > 0;
    if (hasBody) return { ...hashed, body: { kind: "block", items } };
    return items.length > 0 && !isTypeKind(kind) ? { ...hashed, value: { kind: "other", items } } : hashed;
  }

  return {
    file: source.key,
    importedFrom: "scip",
    declarations: [top, ...defined.map(({ declaration }) => declaration)].map(finished),
    uses,
    unresolved,
    counts: { ...counts, unresolved: unresolved.length },
  };
}

/** The innermost declaration around a place. A field that a method assigns does not take that line from the method. */
function findHolders(
  defined: readonly Defined[],
  top: Declaration,
): (at: Position, isWholeLine?: boolean) => Declaration {
  const byLine = new Map<number, Defined[]>();
  for (const it of defined)
    for (let line = it.extent.start.line; line <= it.extent.end.line; line++) append(byLine, line, it);
  return (at, isWholeLine) => {
    const around = (byLine.get(at.line) ?? [])
      .filter(
        ({ extent }) =>
          isWholeLine || (comparePositions(extent.start, at) <= 0 && comparePositions(at, extent.end) < 0),
      )
      .toSorted((a, b) => comparePositions(a.extent.start, b.extent.start))
      .map(({ declaration }) => declaration);
    return around.findLast(({ kind }) => isCallableKind(kind)) ?? around.at(-1) ?? top;
  };
}

function stepOf(
  at: Occurrence,
  meant: readonly Declaration[],
  { target, relation }: { target: Declaration; relation: Relation },
  lines: readonly string[],
  links: Links,
): Expr | undefined {
  const { line, column } = at;
  const { id, name, kind } = target;
  if (relation === "constructs") {
    const runs = meant[0]?.kind === "constructor" ? meant[0].id : links.constructorOf(id);
    return { kind: "new", line, column, type: { name, symbol: id }, target: runs, args: [] };
  }
  if (isTypeKind(kind)) return undefined;
  const owner = links.declaration(target.parent);
  const on = owner && isTypeKind(owner.kind) ? receiverOf(textAround(at, lines).before, owner) : undefined;
  const bound = meant.length > 1 ? { candidates: meant.map((it) => it.id) } : { target: id };
  const callee: Expr = { kind: "name", line, column, name, on, ...bound };
  return relation === "calls" ? { kind: "call", callee, args: [] } : callee;
}

/** Enough of the receiver for dispatch: the object itself, its base, the type by name, or some other object. */
function receiverOf(before: string, owner: Declaration): Expr | undefined {
  if (/\b(?:super(?:\([^()]*\))?|base|parent)(?:\.|::)$/.test(before)) return { kind: "base" };
  if (before.endsWith("::") || /([\w$]+)\.$/.exec(before)?.[1] === owner.name) return undefined;
  const isOther = /(?:\.|->)\s*$|^\s*$/.test(before) && !/(?<![\w.])(?:self|this|cls)(?:\.|->)$/.test(before);
  return isOther ? { kind: "other", items: [] } : { kind: "this" };
}
