import type { Project } from "../../../../schemas/bound.ts";
import type { GapRow, Graph, SymbolRow } from "../../../../schemas/tables.ts";
import type { Confidence, Language, SymbolKind } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { fitsPattern } from "../../../text/fits-pattern.ts";
import { frameworkDoubt } from "./framework-doubt.ts";
import { isHearsay, isJudged } from "./is-judged.ts";
import type { Spread } from "./liveness.ts";
import type { Ties } from "./ties.ts";

export interface Doubt {
  readonly confidence: Confidence;
  /** It names symbols and no lines, so that moved lines change no finding. */
  readonly reason: string;
}

/** A use of one of these needs its type, which live code would then have named. */
const DATA_KINDS: ReadonlySet<SymbolKind> = new Set(["property", "field", "event", "enum_member", "file", "column"]);

/** For each dead symbol that may be alive after all, how. A gap in dead code changes nothing. */
export function findDoubts(
  graph: Graph,
  projects: readonly Project[],
  live: Uint8Array,
  spread: Spread,
  ties: Ties,
): ReadonlyMap<number, Doubt> {
  const { symbols, edges, gaps } = graph;
  const gapsIn = groupBy(gaps, ({ symbol }) => symbol);
  const dead = symbols.filter(({ symbol, is_test, kind }) => !live[symbol] && !is_test && !DATA_KINDS.has(kind));
  const suspectsOf = indexSuspects(graph, dead);
  const doubts = new Map<number, Doubt>();
  const reached = live.slice();
  const holders = symbols.filter(({ symbol }) => live[symbol]).map(({ symbol }) => symbol);
  const doubt = (suspects: readonly SymbolRow[], reason: string, confidence: Confidence = "possible"): void => {
    const seeds = suspects.map((suspect) => suspect.symbol);
    for (const { symbol } of spread(reached, seeds)) {
      doubts.set(symbol, { confidence, reason });
      holders.push(symbol);
    }
  };
  // Without an object, no call by name reaches an instance method.
  const canBeCalled = ({ kind, id, parent }: SymbolRow): boolean =>
    kind !== "method" || parent === null || reached[parent] === 1 || ties.statics.has(id);

  for (const key of idleProjects(graph, projects, live)) {
    const surface = dead.filter(({ project, visibility }) => project === key && visibility === "public");
    doubt(surface, `Nothing in the estate uses the project ${key}; if others do, list it under "libraries".`);
  }
  for (const row of dead) {
    const reason = frameworkDoubt(graph, row, ties, live);
    if (reason) doubt([row], reason);
  }
  for (const edge of edges.filter((it) => it.relation === "executes" || isHearsay(graph, it))) {
    const { source, target, relation } = edge;
    const { kind, name, is_test, file } = cell(symbols, source);
    if (isHearsay(graph, edge) && !is_test && (live[source] || !isJudged(graph, source)))
      doubt([cell(symbols, target)], `A Graphify graph says that ${name} uses ${cell(symbols, target).name}.`);
    if (relation === "executes" && kind === "file" && !is_test && cell(graph.files, file).language === "sql")
      doubt([cell(symbols, target)], `The script ${name} runs ${cell(symbols, target).name}.`);
  }
  const unnamed: GapRow[] = [];
  for (const holder of holders) {
    for (const gap of gapsIn.get(holder) ?? []) {
      if (/^(\{\})+$/.test(lastPart(gap))) unnamed.push(gap);
      else {
        const reason = `The unresolved \`${gap.name}\` in ${cell(symbols, holder).name} could lead to it.`;
        doubt(suspectsOf(gap).filter(canBeCalled), reason);
      }
    }
  }
  // SQL of which nothing is known points at no object more than another, so it is the weakest doubt and comes last.
  for (const gap of unnamed) {
    const { name } = cell(symbols, gap.symbol);
    doubt(suspectsOf(gap), `${name} runs SQL that is wholly dynamic; say what it runs under "edges".`, "inferred");
  }
  return doubts;
}

/** Projects of code in which nothing lives. */
function idleProjects({ symbols, files }: Graph, projects: readonly Project[], live: Uint8Array): string[] {
  const isCode = ({ file }: SymbolRow): boolean => family(cell(files, file).language) !== "sql";
  const busy = new Set(symbols.filter((row) => live[row.symbol] && isCode(row)).map(({ project }) => project));
  for (const { isTest, references } of projects) if (!isTest) for (const key of references) busy.add(key);
  return projects
    .filter(({ key, kind, isTest }) => kind !== "database" && kind !== "imported" && !isTest && !busy.has(key))
    .map(({ key }) => key);
}

function lastPart({ name }: GapRow): string {
  return name.slice(name.lastIndexOf(".") + 1).replaceAll(/[[\]"`]/g, "");
}

function indexSuspects({ files, symbols }: Graph, dead: readonly SymbolRow[]): (gap: GapRow) => readonly SymbolRow[] {
  const familyOf = (file: number): string => family(cell(files, file).language);
  const sqlObjects = dead.filter(({ file }) => familyOf(file) === "sql");
  const byName = new Map<string, SymbolRow[]>();
  for (const row of dead) {
    const key = `${familyOf(row.file)} ${row.short_name}`;
    const namesakes = byName.get(key) ?? [];
    namesakes.push(row);
    byName.set(key, namesakes);
  }
  return (gap) => {
    const { kind, file, symbol } = gap;
    const isInDatabase = familyOf(file) === "sql";
    if (kind === "data" || isInDatabase) {
      const parts = lastPart(gap).split("{}");
      const staysHome = isInDatabase && parts.join("") === "";
      return sqlObjects.filter(
        (row) => fitsPattern(row.short_name, parts) && (!staysHome || row.project === cell(symbols, symbol).project),
      );
    }
    const namesakes = kind === "use" ? (byName.get(`${familyOf(file)} ${lastPart(gap)}`) ?? []) : [];
    return namesakes.filter((row) => row.visibility !== "private" || row.file === file);
  };
}

/** Languages whose code can name each other's symbols. */
function family(language: Language): string {
  if (language === "sql" || language === "prisma") return "sql";
  return language === "csharp" || language === "razor" ? "dotnet" : "script";
}
