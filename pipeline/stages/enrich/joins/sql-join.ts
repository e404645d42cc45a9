import type { Config } from "../../../../schemas/config.ts";
import type { SqlAccess, SqlName } from "../../../../schemas/sql-facts.ts";
import type { SymbolKind } from "../../../../schemas/vocabulary.ts";
import { parseSqlName } from "../../../text/sql/parse-sql-name.ts";
import { scanAccesses } from "../../../text/sql/scan-accesses.ts";
import type { CodeIndex } from "../code/code-index.ts";
import type { CodeFile, CodeSymbol } from "../code/code-symbol.ts";
import { groupBy } from "../code/multimap.ts";
import { asText } from "../values/alternatives.ts";
import { HOLE, isOpen, type Template, templateText } from "../values/template.ts";
import type { Value } from "../values/value.ts";
import { combine, MAX_CANDIDATES, type Outcome } from "./outcome.ts";
import { fitsHoles, showPattern } from "./pattern.ts";

type Action = SqlAccess["action"];

const ROW_SOURCES: readonly SymbolKind[] = ["table", "view", "synonym", "sql_function"];
const KINDS: Readonly<Record<Action, readonly SymbolKind[]>> = {
  executes: ["procedure", "sql_function", "synonym"],
  reads: ROW_SOURCES,
  writes: ROW_SOURCES,
};

export type SqlJoin = (text: Value, from: CodeFile, rule: string) => Outcome | undefined;

/** Joins SQL that code sends to the objects of the estate's databases. */
export function createSqlJoin({ symbols }: CodeIndex, config: Config): SqlJoin {
  const objects = symbols.all.filter(({ kind }) => KINDS.executes.includes(kind) || ROW_SOURCES.includes(kind));
  const byName = groupBy(objects, ({ name }) => name.toLowerCase());

  function named(name: SqlName, action: Action): CodeSymbol[] {
    const pattern = name.name.toLowerCase();
    const found = pattern.includes(HOLE)
      ? objects.filter((it) => fitsHoles(pattern, it.name.toLowerCase()))
      : byName.get(pattern);
    const fitting = (found ?? []).filter((it) => KINDS[action].includes(it.kind));
    if (name.schema) return fitting.filter((it) => fitsHoles(name.schema?.toLowerCase() ?? "", schemaOf(it)));
    return narrow(fitting, (it) => schemaOf(it) === it.file.project.database?.defaultSchema.toLowerCase());
  }

  function inOwnDatabase(found: readonly CodeSymbol[], name: SqlName, { project }: CodeFile): readonly CodeSymbol[] {
    const mapped = (config.databases ?? []).filter(({ projects }) =>
      projects?.some((it) => it === project.key || it === project.repo),
    );
    const isIn = (names: readonly string[]) => (it: CodeSymbol) =>
      names.some((own) => own.toLowerCase() === it.file.project.database?.name.toLowerCase());
    if (name.database && !name.database.includes(HOLE)) return narrow(found, isIn([name.database]));
    if (mapped.length > 0) return found.filter(isIn(mapped.map((database) => database.name)));
    return narrow(found, (it) => it.file.source.repo === project.repo);
  }

  function join(name: SqlName, action: Action, from: CodeFile, rule: string, open: boolean): Outcome {
    const written = [name.schema, name.name].filter(Boolean).join(".");
    const isPattern = name.name.includes(HOLE);
    const found = name.name.replaceAll(HOLE, "") ? inOwnDatabase(named(name, action), name, from) : [];
    if (found.length === 0 || found.length > MAX_CANDIDATES) {
      const missing = `no ${action === "executes" ? "procedure" : "table or view"} of the estate has this name`;
      const reason = isPattern ? "the code does not fix the name" : missing;
      return {
        edges: [],
        gaps: [{ kind: "data", name: showPattern(written), reason }],
        open: open && written.includes(HOLE),
      };
    }
    const confidence = isPattern || found.length > 1 ? "possible" : written.includes(HOLE) ? "inferred" : "exact";
    const edges = found.map(
      (it) =>
        ({ target: it.id, relation: it.kind === "sql_function" ? "executes" : action, confidence, rule }) as const,
    );
    return { edges, gaps: [], open: open && isPattern };
  }

  function joinTemplate(template: Template, from: CodeFile, rule: string): Outcome[] {
    const sql = templateText(template);
    const open = isOpen(template);
    const procedure = parseSqlName(sql.trim());
    if (procedure) return [join(procedure, "executes", from, rule, open)];
    const outcomes = scanAccesses(sql).map(({ name, action }) => join(name, action, from, rule, open));
    // A caller may supply the clause that names the table.
    return outcomes.length === 0 && open ? [join({ name: HOLE }, "reads", from, rule, open)] : outcomes;
  }

  return (text, from, rule) => combine(asText(text).flatMap(({ template }) => joinTemplate(template, from, rule)));
}

function schemaOf(symbol: CodeSymbol): string {
  return symbol.namespace?.toLowerCase() ?? "dbo";
}

function narrow<Item>(items: readonly Item[], isPreferred: (item: Item) => boolean): Item[] {
  const preferred = items.filter(isPreferred);
  return preferred.length > 0 ? preferred : [...items];
}
