import type { EdgeRow, Graph, SymbolRow } from "../../../../schemas/tables.ts";
import { isTypeKind, type Relation } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import { laneOf } from "../../../graph/lane.ts";
import { rowOfId } from "../../../graph/row-of-id.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { role, type Role } from "./role.ts";

const BY_ROOT: Readonly<Record<string, Role>> = {
  hub: role("api", "hub"),
  job: role("service", "job"),
  consumer: role("service", "handler"),
  migration: role("data", "migration"),
};

const BY_BASE: readonly (readonly [RegExp, Role])[] = [
  [/DbContext$/, role("data", "context")],
  [/^I?EntityTypeConfiguration$/, role("data", "mapping")],
  [/^(Controller|ControllerBase|ApiController)$/, role("api", "controller")],
  [/^(PageModel|ContentPage|Page|Window|Form|UserControl|ComponentBase|ViewComponent)$/, role("ui", "component")],
  [/^AbstractValidator$/, role("other", "validator")],
];

/** The plugins whose `dispatches` edges deliver a message. */
const MESSAGE_RULES = /^(mediatr|event_bus|masstransit|nservicebus|nest_messages)$/;

const TELLING: ReadonlySet<Relation> = new Set(["handled_by", "renders", "dispatches"]);

/** The roles that frameworks and edges prove, by unit. Of several, the first holds. */
export function evidentRoles(graph: Graph, units: Int32Array, code: CodeIndex): Map<number, Role> {
  const { symbols } = graph;
  const roles = new Map<number, Role>();
  const give = (symbol: number, given: Role | undefined): void => {
    if (given && !roles.has(cell(units, symbol))) roles.set(cell(units, symbol), given);
  };
  const edges = graph.edges.filter((edge) => TELLING.has(edge.relation) && isTrusted(edge, symbols));

  for (const row of symbols) give(row.symbol, roleByKind(row));
  for (const row of symbols) give(row.symbol, roleByBase(row, code));
  for (const { target } of edges.filter(({ relation }) => relation === "handled_by")) {
    give(target, role("api", cell(symbols, cell(units, target)).kind === "class" ? "controller" : "handler"));
  }
  for (const { relation, source, target } of edges) {
    if (relation !== "renders") continue;
    give(target, role("ui", "component"));
    if (cell(symbols, source).kind === "function") give(source, role("ui", "component"));
  }
  for (const { symbol, root } of symbols) if (root) give(symbol, BY_ROOT[root]);
  for (const { relation, rule, target } of edges) {
    if (relation === "dispatches" && MESSAGE_RULES.test(rule)) give(target, role("service", "handler"));
  }
  for (const id of entitiesOf(code)) {
    const row = rowOfId(symbols, id);
    if (row !== undefined) give(row, role("data", "entity"));
  }
  const { data, requests, gateways } = accessors(graph, units);
  for (const unit of [...gateways, ...mostly(symbols, units, data)]) give(unit, role("data", "repository"));
  for (const unit of mostly(symbols, units, requests)) give(unit, role("service", "client"));
  return roles;
}

function isTrusted({ source, confidence }: EdgeRow, symbols: readonly SymbolRow[]): boolean {
  return confidence !== "possible" && !cell(symbols, source).is_test;
}

function roleByKind({ kind }: SymbolRow): Role | undefined {
  if (kind === "component" || kind === "template") return role("ui", "component");
  const lane = laneOf(kind);
  if (lane === "code") return undefined;
  return role(lane === "screen" ? "ui" : lane === "api" ? "api" : "database");
}

function roleByBase({ id, kind }: SymbolRow, code: CodeIndex): Role | undefined {
  const type = kind === "class" ? code.symbols.get(id) : undefined;
  if (!type?.file.isDotnet) return undefined;
  const external = code.hierarchy.supertypes(type).filter(({ symbol }) => symbol === undefined);
  return BY_BASE.find(([base]) => external.some(({ name }) => base.test(name)))?.[1];
}

function entitiesOf(code: CodeIndex): string[] {
  return code.symbols.all
    .filter(({ kind, type }) => kind === "class" || type?.name === "DbSet")
    .flatMap(({ id, kind, type, attributes }) => {
      if (kind === "property" && type?.name === "DbSet") return type.args?.[0]?.symbol ?? [];
      return kind === "class" && attributes?.some((it) => /^(Table|Entity)$/.test(it.type.name)) ? [id] : [];
    });
}

/** The members that hold SQL or send a request themselves, and the units that run SQL for others. */
function accessors(
  { symbols, edges, evidence }: Graph,
  units: Int32Array,
): Record<"data" | "requests" | "gateways", Set<number>> {
  const found = { data: new Set<number>(), requests: new Set<number>(), gateways: new Set<number>() };
  for (const { edge: row, via } of evidence) {
    const edge = edges[row]!;
    const { source, relation } = edge;
    const isData = relation === "executes" || relation === "reads" || relation === "writes";
    if ((!isData && relation !== "requests") || !isTrusted(edge, symbols)) continue;
    const members = isData ? found.data : found.requests;
    const last = cell(units, via.at(-1) ?? source);
    for (const wrapper of via) if (units[wrapper] === last) members.add(wrapper);
    if (isData && last !== units[source]) found.gateways.add(last);
    // Whoever gives a generic repository its type or filter holds the edge, and still writes no SQL.
    const first = cell(symbols, via[0] ?? source);
    const passesSql = /\b\w*(sql|query|statement)\w*\s*[,:)]/i.test(first.signature ?? "");
    if (!isData || relation === "executes" || passesSql || units[first.symbol] === units[source]) members.add(source);
  }
  return found;
}

/** The units in which at least half of the functions are among `members`. */
function mostly(symbols: readonly SymbolRow[], units: Int32Array, members: ReadonlySet<number>): number[] {
  const balance = new Map<number, number>();
  for (const { symbol, kind, has_body, visibility } of symbols) {
    const unit = cell(units, symbol);
    const isOffered = has_body && (kind === "method" || kind === "function") && visibility !== "private";
    const isOwnCode = symbol === unit && (isTypeKind(kind) || kind === "file");
    if (members.has(symbol) && !isOwnCode) balance.set(unit, (balance.get(unit) ?? 0) + 1);
    else if (isOffered) balance.set(unit, (balance.get(unit) ?? 0) - 1);
  }
  return [...balance].flatMap(([unit, surplus]) => (surplus >= 0 ? [unit] : []));
}
