import { cell } from "../../graph/cell.ts";
import { isSqlKind } from "../plain-names.ts";
import type { Side } from "./load-side.ts";
import { groupUnpaired, pairAlike, type Pairing, pairUnique, type Unpaired } from "./pairing.ts";

/** Follows each symbol to the head: by its id, else through a moved file, a new signature or a new path. */
export function pairSymbols(base: Side, head: Side): Pairing {
  const pairing: Pairing = { base, head, toHead: new Map(), toBase: new Map() };
  const rowsOf = ({ symbols }: Side): number[] => symbols.where(undefined, () => true);
  pairUnique(pairing, { gone: rowsOf(base), come: rowsOf(head) }, ({ symbols }, symbol) => symbols.id[symbol]);

  const left = (passes: (side: Side, symbol: number) => boolean): Unpaired => ({
    gone: base.symbols.where(undefined, (was) => !pairing.toHead.has(was) && passes(base, was)),
    come: head.symbols.where(undefined, (now) => !pairing.toBase.has(now) && passes(head, now)),
  });
  pairFiles(
    pairing,
    left(({ symbols }, symbol) => symbols.kind[symbol] === "file"),
  );
  const members = left(({ symbols }, symbol) => symbols.kind[symbol] !== "file" && !isEntry(symbols.kind[symbol]));
  pairMembers(pairing, members);
  // What was cut from one file and pasted into another.
  pairUnique(pairing, members, (side, symbol) => (isTopLevel(side, symbol) ? contentOf(side, symbol) : undefined));
  pairUnique(pairing, members, (side, symbol) =>
    side.symbols.parent[symbol] === null ? nameOf(side, symbol) : undefined,
  );
  pairMembers(pairing, members);
  pairEntries(
    pairing,
    left(({ symbols }, symbol) => isEntry(symbols.kind[symbol])),
  );
  return pairing;
}

export function isEntry(kind: string | undefined): boolean {
  return kind === "route" || kind === "screen";
}

export function isTopLevel({ symbols }: Side, symbol: number): boolean {
  const parent = cell(symbols.parent, symbol);
  return parent !== null && symbols.kind[parent] === "file";
}

function nameOf({ symbols }: Side, symbol: number): string {
  const kind = cell(symbols.kind, symbol);
  return `${kind} ${isSqlKind(kind) ? cell(symbols.name, symbol).toLowerCase() : cell(symbols.short_name, symbol)}`;
}

function contentOf(side: Side, symbol: number): string {
  return `${nameOf(side, symbol)} ${cell(side.content.hash, symbol)}`;
}

function pairFiles(pairing: Pairing, files: Unpaired): void {
  const keyOf = (side: Side, symbol: number): string => side.fileKey(cell(side.symbols.file, symbol));
  const fileName = (side: Side, symbol: number): string => keyOf(side, symbol).replace(/^.*\//, "");
  const text = (side: Side, symbol: number): string => cell(side.files.hash, cell(side.symbols.file, symbol));
  const declared = (side: Side, symbol: number): string[] =>
    Array.from(side.children(symbol), (it) => nameOf(side, it));
  pairUnique(pairing, files, keyOf);
  pairUnique(pairing, files, (side, symbol) => `${fileName(side, symbol)} ${text(side, symbol)}`);
  pairUnique(pairing, files, text);
  pairAlike(pairing, files, 0.5, (side, symbol) => side.members(symbol).map((it) => contentOf(side, it)));
  for (const namesakes of groupUnpaired(pairing, files, fileName)) pairAlike(pairing, namesakes, 0.5, declared);
}

/** Under paired parents, level by level. Of several overloads, those with the most alike signatures go together. */
function pairMembers(pairing: Pairing, members: Unpaired): void {
  function placeOf(side: Side, symbol: number): string | undefined {
    const parent = cell(side.symbols.parent, symbol);
    const inHead = parent !== null && side === pairing.base ? pairing.toHead.get(parent) : parent;
    if (inHead === null || inHead === undefined) return undefined;
    return `${inHead} ${side.symbols.origin[symbol] === null} ${nameOf(side, symbol)}`;
  }
  for (let before = -1; before < pairing.toHead.size;) {
    before = pairing.toHead.size;
    for (const namesakes of groupUnpaired(pairing, members, placeOf)) {
      pairAlike(pairing, namesakes, 0, ({ content }, symbol) => [
        "",
        cell(content.hash, symbol),
        ...(content.signature[symbol]?.split(/\W+/) ?? []),
      ]);
    }
  }
}

/** A route or screen is the same under another project's name, and under another path if it runs the same code. */
function pairEntries(pairing: Pairing, entries: Unpaired): void {
  pairUnique(pairing, entries, (side, symbol) => `${side.symbols.repo[symbol]} ${nameOf(side, symbol)}`);
  function codeOf(side: Side, symbol: number): string | undefined {
    const { edges, down, content, symbols } = side;
    const targets = Array.from(down.edgesAt(symbol))
      .filter((edge) => edges.relation[edge] === "handled_by" || edges.relation[edge] === "renders")
      .map((edge) => cell(down.far, edge))
      .map((target) => (side === pairing.base ? (pairing.toHead.get(target) ?? -1) : target))
      .toSorted((a, b) => a - b);
    const hash = cell(content.hash, symbol);
    return hash || targets.length > 0 ? `${symbols.kind[symbol]} ${hash} ${targets.join()}` : undefined;
  }
  for (const group of groupUnpaired(pairing, entries, codeOf)) {
    pairAlike(pairing, group, 0, ({ symbols }, symbol) => ["", ...cell(symbols.name, symbol).split(/[ /]+/)]);
  }
}
