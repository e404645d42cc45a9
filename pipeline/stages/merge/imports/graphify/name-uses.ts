import type { BoundFile, Declaration, UnresolvedUse, Use } from "../../../../../schemas/bound.ts";
import type { Position } from "../../../../../schemas/expression.ts";
import { isTypeKind, weakest } from "../../../../../schemas/vocabulary.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import { folderOf } from "../../../../text/folder-of.ts";
import { isDistinctive } from "../../../../text/is-distinctive.ts";
import { type Declared, holderAt, type Placed } from "./declare-nodes.ts";
import { familyOf } from "./family-of.ts";
import type { Home } from "./locate-nodes.ts";
import { codeAfter, definerAt, type Outline, receiverAt } from "./outline-source.ts";

type Found = Pick<BoundFile, "uses" | "unresolved">;

/** A name with more declarations says nothing about which is meant. */
const MOST_CANDIDATES = 5;
/** A keyword argument, or a variable that is given a value. */
const ASSIGNED = /^\s*:?=(?![=>~])/;
/** Languages in which a method is never called by its name alone. */
const NEEDS_RECEIVER = new Set(["python", "go", "rust", "php", "lua"]);
const PYTHON_IMPORT = /^[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]+(\([^()]*\)|.*)/gm;

/** Graphify misses most callers. This finds them by name, in the files that only the graph describes. */
export function nameUses({ files }: Declared, linked: ReadonlyMap<Home, readonly Use[]>): Map<Home, Found> {
  const declared = [...files].flatMap(([home, declarations]) =>
    [...new Map(declarations.map((it) => [it.id, it])).values()]
      .filter(({ kind }) => kind !== "file")
      .map((declaration) => ({ home, declaration })),
  );
  const byName = groupBy(declared, ({ home, declaration }) => `${familyOf(home)}\n${declaration.name}`);

  function findIn(home: Home, outline: Outline, own: readonly Declaration[]): Found {
    const uses: Use[] = [];
    const unresolved: UnresolvedUse[] = [];
    const links = groupBy(linked.get(home) ?? [], ({ from, target }) => `${from}\n${target}`);
    const imports = home.source.language === "python" ? pythonImports(outline) : undefined;
    for (const [name, places] of outline.names) {
      const namesakes = byName
        .get(`${familyOf(home)}\n${name}`)
        ?.filter((it) => it.home.source.role !== "test" || home.source.role === "test");
      if (!namesakes) continue;
      const here = own.filter((it) => it.name === name);
      const isDefinition = (at: Position): boolean =>
        here.some((it) => it.line === at.line && it.column === at.column) || definerAt(outline, at) !== undefined;
      // The file declares one of its own, which the graph has no node for.
      if (here.length === 0 && places.some(isDefinition)) continue;
      for (const at of places) {
        const [from, after] = [holderAt(own, at.line), codeAfter(outline, at, name)];
        if (!from || isDefinition(at) || ASSIGNED.test(after)) continue;
        const receiver = receiverAt(outline, at);
        const candidates =
          receiver === undefined
            ? plainCandidates(namesakes, home, imports && (imports.get(name) ?? imports.get("*") ?? []))
            : memberCandidates(namesakes, from, receiver);
        const isOwnMember = receiver === "self" && candidates[0]?.declaration.parent === from.parent;
        if (candidates.length > MOST_CANDIDATES || !(isOwnMember || isDistinctive(name))) {
          const isLinked = candidates.some(({ declaration }) => links.has(`${from.id}\n${declaration.id}`));
          if (candidates.length > 0 && !isLinked)
            unresolved.push({ from: from.id, name, reason: "name_too_common", ...at });
          continue;
        }
        for (const { declaration: to } of candidates) {
          const [link] = links.get(`${from.id}\n${to.id}`) ?? [];
          if (link?.line === at.line && link.column === at.column) continue;
          const called = isTypeKind(to.kind) ? "constructs" : "calls";
          uses.push({
            from: from.id,
            target: to.id,
            relation: /^\s*\(/.test(after) ? called : "references",
            confidence: weakest(link?.confidence ?? "exact", candidates.length === 1 ? "inferred" : "possible"),
            rule: "graphify_name",
            ...at,
          });
        }
      }
    }
    return { uses, unresolved };
  }

  return new Map(
    [...files].flatMap(([home, own]) =>
      home.outline && !home.bound ? [[home, findIn(home, home.outline, own)] as const] : [],
    ),
  );
}

const isMember = ({ declaration: { kind } }: Placed): boolean => kind === "method" || kind === "field";

function preferring(candidates: readonly Placed[], test: (it: Placed) => boolean): readonly Placed[] {
  return candidates.some(test) ? candidates.filter(test) : candidates;
}

/** `modules` are those that the file imports the name from, in a language that says so. */
function plainCandidates(namesakes: readonly Placed[], home: Home, modules?: readonly string[]): readonly Placed[] {
  const isHere = (it: Placed): boolean => it.home === home;
  const mayBeMethod = !NEEDS_RECEIVER.has(home.source.language ?? "");
  const visible = preferring(
    namesakes.filter((it) => mayBeMethod || !isMember(it)),
    isHere,
  );
  if (!modules) return preferring(visible, (it) => folderOf(it.home.source.path) === folderOf(home.source.path));
  const isImported = (it: Placed, end: string): boolean =>
    modules.some((module) => `/${it.home.source.path}`.includes(`/${module}${end}`));
  const imported = visible.filter(
    (it) => isHere(it) || isImported(it, ".") || isImported(it, "/") || modules.includes(""),
  );
  return preferring(imported, (it) => isImported(it, "."));
}

function memberCandidates(namesakes: readonly Placed[], from: Declaration, receiver: string): readonly Placed[] {
  const members = namesakes.filter(isMember);
  if (receiver === "self") return preferring(members, ({ declaration }) => declaration.parent === from.parent);
  const isOwner = ({ home, declaration }: Placed): boolean =>
    declaration.qualifiedName.startsWith(`${receiver}.`) ||
    home.source.path.split(/[/.]/).slice(-3, -1).includes(receiver);
  const named = namesakes.filter(isOwner);
  // What follows a dot is a member before it is a module's function.
  return named.length > 0 ? named : members.length > 0 ? members : namesakes;
}

/** For each imported name, its modules as paths. */
function pythonImports({ code }: Outline): Map<string, string[]> {
  const pairs = [...code.join("\n").matchAll(PYTHON_IMPORT)].flatMap(([, module = "", names = ""]) =>
    (names.match(/[\p{L}\p{N}_]+|\*/gu) ?? []).map((name) => ({
      name,
      path: module.replace(/^\.+/, "").replaceAll(".", "/"),
    })),
  );
  return new Map([...groupBy(pairs, ({ name }) => name)].map(([name, own]) => [name, own.map(({ path }) => path)]));
}
