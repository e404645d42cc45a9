import type { BoundEstate, BoundFile, Project, Use } from "../../../../../schemas/bound.ts";
import type { Diagnostic, Estate } from "../../../../../schemas/estate.ts";
import type { GraphifyFacts, GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import type { ImportCount, ImportFile } from "../../../../../schemas/imports.ts";
import { compareText } from "../../../../text/compare-text.ts";
import { declareNodes, type Link } from "./declare-nodes.ts";
import { linkUses } from "./link-uses.ts";
import { locateNodes } from "./locate-nodes.ts";
import { nameUses } from "./name-uses.ts";
import { startTally, type Tally } from "./tally.ts";
import { unfoldNamesakes } from "./unfold-namesakes.ts";

/** Adds a Graphify graph to the bound estate, and accounts for each of its nodes and links. */
export function joinGraphify(
  { estate, bound }: { estate: Estate; bound: BoundEstate },
  file: ImportFile,
  facts: GraphifyFacts,
): { estate: Estate; bound: BoundEstate; counts: ImportCount[] } {
  const tally = startTally();
  const { nodes, links: stated } = resolveIds(facts, tally);
  const locator = locateNodes({ estate, bound }, file, nodes);
  const { nodes: namesakes, links } = unfoldNamesakes(stated, locator);
  const declared = declareNodes({ nodes, namesakes, links }, locator, tally);
  const { uses, unresolved } = linkUses(links, declared, locator, tally);
  const named = nameUses(declared, uses);
  tally.add("hyperedge", "dropped", "is a group, not a dependency", facts.hyperedges);
  tally.add(
    "reference",
    "kept",
    "was added from a name in the source",
    [...named.values()].flatMap((it) => it.uses).length,
  );

  const project = importedProject(file.repo);
  const files = new Map(bound.files.map((it) => [it.file, it]));
  for (const [home, declarations] of declared.files) {
    const added = [...(uses.get(home) ?? []), ...(named.get(home)?.uses ?? [])];
    const open = [...(unresolved.get(home) ?? []), ...(named.get(home)?.unresolved ?? [])];
    const { key } = home.source;
    files.set(
      key,
      home.bound
        ? { ...home.bound, uses: [...home.bound.uses, ...added] }
        : {
            file: key,
            project: project.key,
            declarations,
            uses: added,
            unresolved: open,
            counts: countUses(added, open.length),
            importedFrom: "graphify",
          },
    );
  }
  const known = new Set(estate.files.map(({ key }) => key));
  const absent = [...declared.files.keys()].map(({ source }) => source).filter(({ key }) => !known.has(key));
  const needsProject =
    files.size > bound.files.length &&
    !bound.projects.some(({ kind, key }) => kind === "imported" && key === project.key);
  return {
    estate: { ...estate, files: [...estate.files, ...absent].toSorted((a, b) => compareText(a.key, b.key)) },
    bound: {
      projects: needsProject ? [...bound.projects, project] : bound.projects,
      files: [...files.values()],
      diagnostics: [...bound.diagnostics, ...(absent.length > 0 ? [withoutSource(file, absent.length)] : [])],
    },
    counts: tally.counts(),
  };
}

function resolveIds(facts: GraphifyFacts, tally: Tally): { nodes: GraphifyNode[]; links: Link[] } {
  const byId = new Map<string, GraphifyNode>();
  for (const node of facts.nodes) {
    const earlier = node && byId.get(node.id);
    if (!node) tally.add("node", "dropped", "has no id");
    else if (earlier) tally.add("node", "merged", "repeats the id of another");
    if (node && !earlier?.path) byId.set(node.id, node);
  }
  const links = facts.links.flatMap((link): Link[] => {
    const [source, target] = link ? [byId.get(link.source), byId.get(link.target)] : [];
    // `called_by` and its like are written from what is depended on.
    if (link && source && target)
      return [
        link.relation.endsWith("_by") ? { ...link, source: target, target: source } : { ...link, source, target },
      ];
    tally.add("link", "dropped", link ? "an end is no node of the graph" : "lacks an end");
    return [];
  });
  return { nodes: [...byId.values()], links };
}

function importedProject(repo: string): Project {
  const key = `${repo}/${repo}`;
  return { key, kind: "imported", repo, folder: "", references: [], packages: [], isTest: false, entryFiles: [] };
}

function countUses(uses: readonly Use[], unresolved: number): BoundFile["counts"] {
  const possible = uses.filter(({ confidence }) => confidence === "possible");
  const candidates = new Set(possible.map(({ line, column }) => `${line}:${column}`)).size;
  return { bound: uses.length - possible.length, candidates, external: 0, unresolved };
}

function withoutSource({ repo, name }: ImportFile, files: number): Diagnostic {
  return {
    file: `${repo}/${name}`,
    line: null,
    code: "import_without_source",
    message: `The source of ${files} of its files was not found, so callers that Graphify missed there stay missing.`,
  };
}
