import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Config } from "../../../../schemas/config.ts";
import type { Estate } from "../../../../schemas/estate.ts";
import { type Body, type Site, type Write } from "./body.ts";
import { type CodeSymbol, indexSymbols, type SymbolTable } from "./code-symbol.ts";
import { buildHierarchy, type Hierarchy } from "./hierarchy.ts";
import { append } from "../../../graph/multimap.ts";
import { indexProjects, type Projects } from "./projects.ts";
import { readBody } from "./read-body.ts";
import { indexSettings, type Settings } from "./settings.ts";

/** The bound estate, arranged for look-up. The lists of places leave tests out. */
export interface CodeIndex {
  readonly estate: Estate;
  readonly config: Config;
  readonly symbols: SymbolTable;
  readonly hierarchy: Hierarchy;
  readonly projects: Projects;
  readonly settings: Settings;
  body(symbol: CodeSymbol): Body;
  /** Calls, creations and tags, by the name of what they call. */
  sitesNamed(name: string): readonly Site[];
  /** The same in tests, and only there. */
  testSitesNamed(name: string): readonly Site[];
  /** Where a member or variable is read as a value. */
  readsOf(symbol: CodeSymbol): readonly Site[];
  assignmentsNamed(name: string): readonly Write[];
  /** Assignments to a member or a module's variable. */
  writesTo(symbol: CodeSymbol): readonly Write[];
  /** Assignments to a property of the object that it holds. */
  propertyWrites(symbol: CodeSymbol): readonly Write[];
}

export function indexCode(estate: Estate, bound: BoundEstate, config: Config): CodeIndex {
  const symbols = indexSymbols(estate, bound);
  const projects = indexProjects(bound.projects);
  const bodies = symbols.all.map((): Body | undefined => undefined);
  const body = (symbol: CodeSymbol): Body => (bodies[symbol.index] ??= readBody(symbol, symbols));
  const sites = new Map<string, Site[]>();
  const testSites = new Map<string, Site[]>();
  const reads = symbols.all.map((): Site[] | undefined => undefined);
  const assignments = new Map<string, Write[]>();
  const writes = new Map<string, Write[]>();
  const propertyWrites = new Map<string, Write[]>();
  for (const symbol of symbols.all) {
    if (!(symbol.body ?? symbol.value)) continue;
    if (symbol.file.isTest) {
      for (const site of body(symbol).sites) if (site.expr.kind === "call") append(testSites, calledName(site), site);
      continue;
    }
    for (const site of body(symbol).sites) {
      if (site.expr.kind !== "name") append(sites, calledName(site), site);
      else if (site.target) (reads[site.target.index] ??= []).push(site);
    }
    for (const write of body(symbol).assignments) {
      if (write.to.kind === "name") append(assignments, write.to.name, write);
    }
    // Only an assignment to a name writes to a member.
    if (body(symbol).assignments.length === 0) continue;
    for (const [key, list] of body(symbol).writes) {
      if (typeof key !== "string") continue;
      for (const write of list) append(write.property === undefined ? writes : propertyWrites, key, write);
    }
  }
  return {
    estate,
    config,
    symbols,
    projects,
    body,
    hierarchy: buildHierarchy(symbols),
    settings: indexSettings(estate.files, projects),
    sitesNamed: (name) => sites.get(name) ?? [],
    testSitesNamed: (name) => testSites.get(name) ?? [],
    readsOf: ({ index }) => reads[index] ?? [],
    assignmentsNamed: (name) => assignments.get(name) ?? [],
    writesTo: ({ id }) => writes.get(id) ?? [],
    propertyWrites: ({ id }) => propertyWrites.get(id) ?? [],
  };
}

/** Empty where a local or a computed value is called. */
export function calledName(site: Site): string {
  return site.expr.kind === "new" ? site.expr.type.name : (site.name?.name ?? "");
}
