import { Aspect, type Change } from "../../../schemas/answers/diff.ts";
import { isTypeKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { compareLinks } from "./compare-links.ts";
import type { Side } from "./load-side.ts";
import { isEntry, isTopLevel } from "./pair-symbols.ts";
import type { Pairing } from "./pairing.ts";

/** A change, in row numbers. */
export interface Edit extends Pick<Change, "change" | "aspects" | "columns" | "gained" | "lost"> {
  readonly was: number | undefined;
  readonly now: number | undefined;
  /** Those that were added, removed or moved with it. */
  readonly members: readonly number[];
  /** The routes and screens of the head that its code declares. */
  readonly registered?: readonly number[];
}

export interface Scope {
  /** Whether the other side could have had this file. */
  readonly isCompared: (side: Side, file: number) => boolean;
  /** Both sides were analysed alike, so a difference in edges comes from the code. */
  readonly comparesLinks: boolean;
}

const PLAIN = { aspects: [], columns: [], gained: [], lost: [], members: [], was: undefined, now: undefined };

export function findEdits(pairing: Pairing, scope: Scope): Edit[] {
  const { base, head, toHead, toBase } = pairing;
  const edits: Edit[] = [];
  for (const { symbol, members } of unpaired(base, toHead, scope))
    edits.push({ ...PLAIN, change: "removed", was: symbol, members });
  for (const { symbol, members } of unpaired(head, toBase, scope))
    edits.push({
      ...PLAIN,
      change: "added",
      now: symbol,
      members,
      aspects: takesOver(pairing, [symbol, ...members]) ? ["links"] : [],
    });

  const changed = new Map<number, Edit>();
  for (const [was, now] of toHead) {
    if (head.symbols.kind[now] === "column") continue;
    if (!scope.isCompared(base, cell(base.symbols.file, was)) && !scope.isCompared(head, cell(head.symbols.file, now)))
      continue;
    const edit = compare(pairing, was, now, scope);
    if (edit) changed.set(now, edit);
    else if (isMoved(pairing, was, now)) {
      const members = head.members(now).filter((it) => toBase.has(it) && head.symbols.origin[it] === null);
      edits.push({ ...PLAIN, change: "moved", was, now, members });
    }
  }
  const touched = new Set([...changed.keys(), ...edits.filter((it) => it.change === "added").map((it) => it.now)]);
  const isEcho = (now: number): boolean =>
    changed.has(head.symbols.origin[now] ?? -1) || touched.has(primaryConstructor(head, now) ?? -1);
  return [...edits, ...[...changed].filter(([now]) => !isEcho(now)).map(([, edit]) => edit)];
}

/** New code that unedited code runs: an override, an implementation, or what a name now finds. */
function takesOver({ base, head, toBase }: Pairing, added: readonly number[]): boolean {
  const { symbols, edges, up, content } = head;
  return added.some((symbol) =>
    up.edgesAt(symbol).some((edge) => {
      const caller = cell(up.far, edge);
      const isSure = edges.runs[edge] && edges.confidence[edge] !== "possible" && !symbols.is_test[caller];
      return isSure && base.content.hash[toBase.get(caller) ?? -1] === content.hash[caller];
    }),
  );
}

/** It stands in its type's heading, so an edit to it changes the type's hash too. */
export function primaryConstructor({ symbols, children }: Side, type: number): number | undefined {
  if (!isTypeKind(cell(symbols.kind, type))) return undefined;
  return children(type).find((it) => symbols.kind[it] === "constructor" && symbols.line[it] === symbols.line[type]);
}

/** The outermost symbols that only this side has. */
function unpaired(side: Side, paired: Map<number, number>, scope: Scope): { symbol: number; members: number[] }[] {
  const { symbols } = side;
  const isAlone = (symbol: number): boolean => !paired.has(symbol) && symbols.origin[symbol] === null;
  return symbols
    .where(undefined, (symbol) => {
      if (!isAlone(symbol) || !scope.isCompared(side, cell(symbols.file, symbol))) return false;
      const [kind, parent] = [symbols.kind[symbol], cell(symbols.parent, symbol)];
      if (kind === "file") return hasCode(side, symbol) || isBareScript(side, symbol);
      if (kind === "screen" || parent === null || isTopLevel(side, symbol)) return true;
      return kind !== "column" && paired.has(parent);
    })
    .map((symbol) => ({
      symbol,
      members: symbols.kind[symbol] === "file" ? [] : side.members(symbol).filter(isAlone),
    }));
}

/** Beside declarations and imports, which speak for themselves. */
function hasCode({ symbols, edges, down }: Side, file: number): boolean {
  return cell(symbols.has_body, file) || down.edgesAt(file).some((edge) => edges.runs[edge]);
}

/** A SQL script that defines nothing of today's database, such as a migration. */
function isBareScript({ symbols, files, children }: Side, file: number): boolean {
  return files.language[cell(symbols.file, file)] === "sql" && children(file).length === 0;
}

function compare(pairing: Pairing, was: number, now: number, scope: Scope): Edit | undefined {
  const { base, head } = pairing;
  const kind = cell(head.symbols.kind, now);

  const counts = kind !== "file" || hasCode(base, was) || hasCode(head, now) || isBareScript(head, now);
  const isEdited = counts && base.content.hash[was] !== head.content.hash[now];
  const columns = kind === "table" || kind === "sql_type" ? compareColumns(pairing, was, now) : [];
  const links = scope.comparesLinks ? compareLinks(pairing, was, now, isEdited) : { gained: [], lost: [] };
  const plain = (text: string | null | undefined): string => (text ?? "").replaceAll(/\s/g, "");
  const found: Record<Aspect, boolean> = {
    name: isEntry(kind) && base.symbols.name[was]?.toLowerCase() !== head.symbols.name[now]?.toLowerCase(),
    signature: isEdited && plain(base.content.signature[was]) !== plain(head.content.signature[now]),
    visibility: base.content.visibility[was] !== head.content.visibility[now],
    code: isEdited,
    columns: columns.length > 0,
    links: !isEdited && links.gained.length + links.lost.length > 0,
  };
  const aspects = Aspect.options.filter((aspect) => found[aspect]);
  return aspects.length > 0 ? { change: "changed", was, now, aspects, columns, members: [], ...links } : undefined;
}

function compareColumns({ base, head, toHead, toBase }: Pairing, was: number, now: number): Change["columns"] {
  const removed = Array.from(base.children(was)).filter((column) => !toHead.has(column));
  return [
    ...removed.map((column) => ({ name: cell(base.symbols.short_name, column), change: "removed" as const })),
    ...Array.from(head.children(now)).flatMap((column): Change["columns"] => {
      const [name, before] = [cell(head.symbols.short_name, column), toBase.get(column)];
      if (before === undefined) return [{ name, change: "added" }];
      return base.content.hash[before] === head.content.hash[column] ? [] : [{ name, change: "changed" }];
    }),
  ];
}

/** A file with another path, or a declaration in another file or namespace. What they hold moves unlisted. */
function isMoved({ base, head, toHead }: Pairing, was: number, now: number): boolean {
  const isElsewhere = base.fileKey(cell(base.symbols.file, was)) !== head.fileKey(cell(head.symbols.file, now));
  if (head.symbols.kind[now] === "file") return isElsewhere;
  if (!isTopLevel(head, now)) return false;
  const [from, to] = [base.symbols.parent[was] ?? -1, head.symbols.parent[now] ?? -1];
  if (toHead.get(from) !== to) return true;
  const isRenamed = base.symbols.id[was]?.toLowerCase() !== head.symbols.id[now]?.toLowerCase();
  return isRenamed && base.symbols.id[from] === head.symbols.id[to];
}
