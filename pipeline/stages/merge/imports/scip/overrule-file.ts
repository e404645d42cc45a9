import type { BoundFile, Declaration, Use } from "../../../../../schemas/bound.ts";
import type { Position, SymbolId } from "../../../../../schemas/expression.ts";
import { isTypeKind } from "../../../../../schemas/vocabulary.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import { IDENTIFIER, STAND_INS } from "./find-change.ts";
import type { Links } from "./link-symbols.ts";
import type { IndexedFile } from "./match-documents.ts";
import { type Occurrence, placeKey } from "./place-occurrences.ts";
import { readUse, textAround } from "./read-use.ts";
import { type Correction, retarget } from "./retarget.ts";
import type { Count } from "./start-tally.ts";
import { whyUnlinked } from "./why-unlinked.ts";

/** Puts the index's word in the place of our binder's, name by name. Where the index says nothing, ours stands. */
export function overruleFile(file: IndexedFile, own: BoundFile, links: Links, count: Count): BoundFile {
  const { source, lines } = file;
  const uses = groupBy(own.uses, placeKey);
  const gaps = groupBy(own.unresolved, placeKey);
  const corrections = new Map<string, Correction>();
  const counts = { ...own.counts };

  function settle(key: string, now: readonly Use[]): void {
    const before = uses.get(key) ?? [];
    const was = before.length > 0 ? standingOf(before) : gaps.has(key) ? "unresolved" : "external";
    if (counts[was] > 0) counts[was]--;
    counts[now.length > 0 ? standingOf(now) : "external"]++;
    uses.set(key, [...now]);
    gaps.delete(key);
  }

  /** An import under another name, or a destructured member, is a local to the index and its origin to us. */
  function isAlias({ symbol }: Occurrence, ours: readonly Use[]): boolean {
    const definition = links.definitions.get(symbol);
    if (!definition) return false;
    const line = definition.file.lines[definition.at.line - 1] ?? "";
    const there = definition.file === file ? (uses.get(placeKey(definition.at)) ?? []) : [];
    return (
      /\b(?:import|require|using)\b/.test(line) || there.some((it) => ours.some(({ target }) => target === it.target))
    );
  }

  function withoutTarget(key: string, here: readonly Occurrence[], ours: readonly Use[]): string {
    const reasons = here.map(({ symbol }) => whyUnlinked(symbol, links));
    const isElsewhere = reasons.every((reason) => reason === "library" || reason === "local");
    // To the index, another repository of the estate is a library.
    const knowsOurs = ours.every(({ target }) => links.declaration(target));
    if (!isElsewhere || !knowsOurs || here.some((it) => isAlias(it, ours))) return reasons[0] ?? "local";
    if (ours.length > 0 || gaps.has(key)) settle(key, []);
    if (ours.length === 0) return reasons[0] ?? "local";
    corrections.set(key, { targets: [] });
    return "overruled";
  }

  function withTargets(key: string, at: Occurrence, meant: readonly Declaration[], ours: readonly Use[]): string {
    const read = [
      ...new Map(meant.map((it) => readUse(at, it, lines, links)).map((it) => [it.target.id, it])).values(),
    ];
    const ids = new Set([...meant.map(({ id }) => id), ...read.map(({ target }) => target.id)]);
    const agreed = ours.filter(({ target }) => ids.has(target));
    const [first] = ours;
    const fresh = read.map(({ target, relation }): Use => ({
      line: at.line,
      column: at.column,
      from: first?.from ?? gaps.get(key)?.[0]?.from ?? holderAt(own, at),
      target: target.id,
      relation: first?.relation ?? relation,
    }));
    const chosen = agreed.length > 0 ? agreed : fresh;
    const confidence = chosen.length === 1 ? "exact" : agreed.length > 0 ? undefined : "possible";
    settle(
      key,
      chosen.map((use) => ({ ...use, confidence: confidence ?? use.confidence, rule: "scip" })),
    );
    const targets = chosen.map(({ target }) => target);
    const named = meant.find(({ kind }) => kind === "constructor")?.id;
    if (named || agreed.length !== ours.length || !first || (first.confidence ?? "exact") !== "exact")
      corrections.set(key, { targets, runs: named ?? links.constructorOf(targets[0] ?? "") });
    return agreed.length > 0 ? "agreed" : first ? "overruled" : "added";
  }

  /** A key of an object literal or a JSX attribute names a type's member. In `{ name }` it names a value as well. */
  function isKey(at: Occurrence, meant: readonly Declaration[], ours: readonly Use[]): boolean {
    const isMember = ({ parent }: Declaration): boolean => isTypeKind(links.declaration(parent)?.kind ?? "file");
    const isScript = source.language === "typescript" || source.language === "javascript";
    const isBare = IDENTIFIER.test(at.text ?? "") && !/(?:\.|\bnew)\s*$/.test(textAround(at, lines).before);
    const isOurs = ours.some(({ target }) => meant.some(({ id, parent }) => id === target || parent === target));
    return isScript && isBare && !isOurs && meant.every((it) => isMember(it) && it.kind !== "constructor");
  }

  function withKey(key: string, at: Occurrence, meant: readonly Declaration[], ours: readonly Use[]): string {
    const { line, column } = at;
    const from = ours[0]?.from ?? holderAt(own, at);
    const ids = [...new Set(meant.map(({ id }) => id))];
    settle(key, [
      ...ours,
      ...ids.map((target): Use => ({ line, column, from, target, relation: "references", rule: "scip" })),
    ]);
    return "added";
  }

  const definitions = file.occurrences.filter(({ isDefinition }) => isDefinition);
  for (const { symbol } of definitions) {
    if (links.targets(symbol, source.key).length > 0) count("definition", "merged", null);
    else count("definition", "dropped", whyUnlinked(symbol, links));
  }
  const declared = new Set(own.declarations.map(placeKey));
  for (const [key, here] of groupBy(
    file.occurrences.filter(({ isDefinition }) => !isDefinition),
    placeKey,
  )) {
    const [at] = here;
    if (!at) continue;
    const ours = uses.get(key) ?? [];
    const meant = here.flatMap(({ symbol }) => links.targets(symbol, source.key));
    const isName = ours.length > 0 || (IDENTIFIER.test(at.text ?? "") && !STAND_INS.test(at.text ?? ""));
    const isOwnName = ours.length === 0 && declared.has(key) && meant.every((it) => placeKey(it) === key);
    const judge = isKey(at, meant, ours) ? withKey : withTargets;
    const verdict =
      meant.length === 0
        ? withoutTarget(key, here, ours)
        : isName && !isOwnName
          ? judge(key, at, meant, ours)
          : "not_a_use";
    if (verdict === "added") count("reference", "kept", null);
    else count("reference", verdict === "agreed" || verdict === "overruled" ? "merged" : "dropped", verdict);
    count("reference", "dropped", "same_place", here.length - 1);
  }

  return {
    ...own,
    importedFrom: "scip",
    declarations: own.declarations.map((it) => links.withHierarchy(retarget(it, corrections))),
    uses: [...uses.values()].flat(),
    unresolved: [...gaps.values()].flat(),
    counts,
  };
}

function standingOf(uses: readonly Use[]): "bound" | "candidates" {
  return uses.every(({ confidence }) => confidence === "possible") ? "candidates" : "bound";
}

function holderAt({ declarations }: BoundFile, { line, column }: Position): SymbolId {
  const around = declarations.filter(
    (it) => it.startLine <= line && line <= it.endLine && (it.startLine < it.endLine || it.column <= column),
  );
  const innermost = around.reduce(
    (best, it) => (!best || it.endLine - it.startLine <= best.endLine - best.startLine ? it : best),
    declarations[0],
  );
  return innermost?.id ?? "";
}
