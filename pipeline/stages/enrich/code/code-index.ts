import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Estate } from "../../../../schemas/estate.ts";
import { type Body, nameAt, type Site, type Write } from "./body.ts";
import { type CodeSymbol, indexSymbols, type SymbolTable } from "./code-symbol.ts";
import { buildHierarchy, type Hierarchy } from "./hierarchy.ts";
import { append, memoize } from "./multimap.ts";
import { indexProjects, type Projects } from "./projects.ts";
import { readBody } from "./read-body.ts";
import { indexSettings, type Settings } from "./settings.ts";

/** The bound estate, arranged for look-up. The lists of places leave tests out. */
export interface CodeIndex {
  readonly estate: Estate;
  readonly symbols: SymbolTable;
  readonly hierarchy: Hierarchy;
  readonly projects: Projects;
  readonly settings: Settings;
  body(symbol: CodeSymbol): Body;
  /** Calls, creations and tags, by the name of what they call. */
  sitesNamed(name: string): readonly Site[];
  assignmentsNamed(name: string): readonly Write[];
}

export function indexCode(estate: Estate, bound: BoundEstate): CodeIndex {
  const symbols = indexSymbols(estate, bound);
  const projects = indexProjects(bound.projects);
  const body = memoize(readBody);
  const sites = new Map<string, Site[]>();
  const assignments = new Map<string, Write[]>();
  for (const symbol of symbols.all) {
    if (symbol.file.isTest || !(symbol.body ?? symbol.value)) continue;
    for (const site of body(symbol).sites) {
      if (site.expr.kind !== "name") append(sites, calledName(site), site);
    }
    for (const write of body(symbol).assignments) {
      if (write.to.kind === "name") append(assignments, write.to.name, write);
    }
  }
  return {
    estate,
    symbols,
    projects,
    body,
    hierarchy: buildHierarchy(symbols),
    settings: indexSettings(estate.files, projects),
    sitesNamed: (name) => sites.get(name) ?? [],
    assignmentsNamed: (name) => assignments.get(name) ?? [],
  };
}

/** Empty where a local or a computed value is called. */
export function calledName(site: Site): string {
  return site.expr.kind === "new" ? site.expr.type.name : (nameAt(site)?.name ?? "");
}
