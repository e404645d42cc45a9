import type { BoundFile, Declaration } from "../../../../schemas/bound.ts";
import type { Expr, SymbolId } from "../../../../schemas/expression.ts";
import { isTypeKind, type SymbolKind } from "../../../../schemas/vocabulary.ts";
import { partsOf } from "../../../../schemas/expression-parts.ts";

/** What importing a script does, and what it does not. */
export interface ScriptLoading {
  /** By file symbol: what it imports or exports, and does not use in a statement of its own. */
  readonly listed: ReadonlyMap<SymbolId, ReadonlySet<SymbolId>>;
  /** By file symbol: what its variables' initialisers run as it loads, whether or not anything reads them. */
  readonly runs: ReadonlyMap<SymbolId, readonly SymbolId[]>;
}

/** A call that is made for its effect, so that exporting its result is an afterthought. */
const ACTS =
  /^(listen|on|once|subscribe|mount|render|use|watch|schedule\w*|start\w*|register\w*|connect|set(Interval|Timeout)|add\w*Listener)$/;

export function scriptLoading(files: readonly BoundFile[]): ScriptLoading {
  const declared = new Map<SymbolId, Declaration>();
  for (const { declarations } of files) {
    // No script names these, and they are most of many estates.
    if (/^(cs|sql) /.test(declarations[0]?.id ?? "")) continue;
    for (const declaration of declarations) declared.set(declaration.id, declaration);
  }
  const listed = new Map<SymbolId, Set<SymbolId>>();
  const runs = new Map<SymbolId, SymbolId[]>();
  for (const file of files) {
    const [own] = file.declarations;
    if (!own?.exports) continue;
    listed.set(own.id, onlyListed(file, own, declared));
    runs.set(
      own.id,
      file.declarations.filter(({ kind, parent }) => kind === "variable" && parent === own.id).flatMap(runOnLoad),
    );
  }
  return { listed, runs };
}

function onlyListed(file: BoundFile, own: Declaration, declared: ReadonlyMap<SymbolId, Declaration>): Set<SymbolId> {
  const exported = new Set(Object.values(own.exports ?? {}));
  const named = new Set(expressionsIn(own.body, true).flatMap(symbolOf));
  const elsewhere = new Set(file.uses.filter(({ from }) => from !== own.id).map(({ target }) => target));
  const counts = new Map<SymbolId, number>();
  for (const { from, target } of file.uses) if (from === own.id) counts.set(target, (counts.get(target) ?? 0) + 1);
  // Markup has more ways to use an import than the binder knows.
  const hasMarkup = /\.(vue|svelte)$/.test(file.file);

  function isListed(id: SymbolId, count: number, kind: SymbolKind, parent: SymbolId): boolean {
    if (kind === "file" || named.has(id) || declared.get(parent)?.kind !== "file") return false;
    if (hasMarkup && !elsewhere.has(id) && !exported.has(id)) return false;
    if (!own.body || !isTypeKind(kind)) return true;
    // A body keeps no annotations, so a type is used there if it is named more often than to import or export it.
    return !counts.has(parent) && count <= Number(parent !== own.id || exported.has(id));
  }

  return new Set(
    [...counts].flatMap(([id, count]) => {
      const { kind, parent = "" } = declared.get(id) ?? {};
      return kind && isListed(id, count, kind, parent) ? [id] : [];
    }),
  );
}

function runOnLoad({ id, value, visibility }: Declaration): SymbolId[] {
  const calls = expressionsIn(value, false).filter((it) => it.kind === "call" || it.kind === "new");
  const acts = calls.some((it) => it.kind === "call" && it.callee.kind === "name" && ACTS.test(it.callee.name));
  if (acts || (calls.length > 0 && visibility !== "public" && !isTable(value))) return [id];
  return calls.flatMap((it) => symbolOf(it.kind === "call" ? it.callee : it));
}

/** A table that happens to hold a call is still only data. */
function isTable(value: Expr | undefined): boolean {
  return value?.kind === "object" || value?.kind === "array";
}

function symbolOf(expr: Expr): SymbolId[] {
  if (expr.kind === "name") return expr.target ? [expr.target] : [...(expr.candidates ?? [])];
  return (expr.kind === "new" || expr.kind === "type") && expr.type.symbol ? [expr.type.symbol] : [];
}

function expressionsIn(root: Expr | undefined, withLambdas: boolean): Expr[] {
  const found = root ? [root] : [];
  for (const expr of found) {
    if (expr.kind === "function" && !withLambdas) continue;
    for (const part of partsOf(expr)) if (part) found.push(part);
  }
  return found;
}
