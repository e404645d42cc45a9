import type { SqlArguments } from "../../../../schemas/sql-contracts.ts";
import type { SqlName } from "../../../../schemas/sql-facts.ts";
import { type Confidence, weakest } from "../../../../schemas/vocabulary.ts";
import { parseSqlName } from "../../../text/sql/parse-sql-name.ts";
import { scanAccesses } from "../../../text/sql/scan-accesses.ts";
import type { Effect, Place } from "../plugin.ts";
import { asText } from "../values/alternatives.ts";
import { HOLE, isOpen, type Template, templateText } from "../values/template.ts";
import { combine, MAX_CANDIDATES, type Outcome } from "./outcome.ts";
import { showPattern } from "./pattern.ts";
import { type Action, type SqlCatalogue, writtenName } from "./sql-catalogue.ts";
import { withColumns } from "./with-columns.ts";

interface Origin {
  readonly place: Place;
  readonly rule: string;
  readonly catalogue: SqlCatalogue;
}

// The server's own, which no script of the estate defines.
const SYSTEM_PROCEDURE =
  /^(xp_|sp_(executesql|rename|help|autostats|updatestats|(get|release)applock|set_?session|setapprole|refresh|recompile|who|spaceused|send_dbmail|(start|stop|add|delete)_?job|MSforeach|sequence_|describe_|columns|tables|configure|(add|update|drop)(extendedproperty|rolemember|user)))/i;

/** Joins what code sends to a database to the estate's objects. */
export function joinSql(effect: Extract<Effect, { kind: "sql" | "table" }>, origin: Origin): Outcome | undefined {
  if (effect.kind === "sql")
    return combine(asText(effect.text).flatMap(({ template }) => joinTemplate(template, effect.given, origin)));
  const place = effect.mappedBy ? { ...origin.place, holder: effect.mappedBy } : origin.place;
  return joinName(effect.name, effect.action, effect.confidence ?? "exact", false, { ...origin, place });
}

function joinTemplate(
  template: Template,
  sent: (() => readonly SqlArguments[] | undefined) | undefined,
  origin: Origin,
): Outcome[] {
  const sql = templateText(template);
  const open = isOpen(template);
  const { catalogue, place } = origin;
  const procedure = parseSqlName(sql.trim());
  if (procedure) return [withArguments(joinName(procedure, "executes", "exact", open, origin), sent)];
  const outcomes = scanAccesses(sql).map(({ name, action, given }) => {
    // With no schema in the estate, the statements are all that says which tables there are.
    const isNew =
      action !== "executes" &&
      !catalogue.declaresTables &&
      catalogue.find(name, action, place.holder.file.project).length === 0;
    if (isNew && !writtenName(name).includes(HOLE)) catalogue.standIn(name, place);
    return withArguments(joinName(name, action, "exact", open, origin), () => given && [given]);
  });
  // A caller may supply the clause that names the table.
  if (outcomes.length === 0 && open) return [joinName({ name: HOLE }, "reads", "exact", open, origin)];
  return catalogue.declaresTables ? withColumns(outcomes, sql, catalogue, place.holder.file.project) : outcomes;
}

function withArguments(outcome: Outcome, read: (() => readonly SqlArguments[] | undefined) | undefined): Outcome {
  const given = outcome.edges.length > 0 ? read?.() : undefined;
  return given ? { ...outcome, edges: outcome.edges.map((edge) => ({ ...edge, given })) } : outcome;
}

function joinName(
  name: SqlName,
  action: Action,
  best: Confidence,
  open: boolean,
  { place, rule, catalogue }: Origin,
): Outcome {
  const written = writtenName(name);
  const isPattern = name.name.includes(HOLE);
  const found = name.name.replaceAll(HOLE, "") ? catalogue.find(name, action, place.holder.file.project) : [];
  if (
    found.length === 0 &&
    action === "executes" &&
    !isPattern &&
    SYSTEM_PROCEDURE.test(name.name) &&
    (name.schema ?? "sys") === "sys"
  ) {
    return { edges: [], gaps: [], open: false };
  }
  if (found.length === 0 || found.length > MAX_CANDIDATES) {
    const reason = isPattern ? "name_not_fixed" : found.length > 0 ? "too_many_objects_fit" : "no_such_object";
    return {
      edges: [],
      gaps: [{ kind: "data", name: showPattern(written), relation: action, reason }],
      open: open && written.includes(HOLE),
    };
  }
  const confidence = weakest(
    best,
    isPattern || found.length > 1 ? "possible" : written.includes(HOLE) ? "inferred" : "exact",
  );
  return {
    edges: found.map(({ id, kind }) => ({
      target: id,
      relation: kind === "sql_function" ? "executes" : action,
      confidence,
      rule,
    })),
    gaps: [],
    open: open && isPattern,
  };
}
