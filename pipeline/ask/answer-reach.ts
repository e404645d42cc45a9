// Questions about what lies above or below a symbol, at any distance.
import type { TraceAnswer } from "../../schemas/answers/trace.ts";
import { isTypeKind, weakest, type Confidence, type SymbolKind } from "../../schemas/vocabulary.ts";
import { cell } from "../graph/cell.ts";
import { walk } from "../graph/walk.ts";
import { loadGraph } from "../query/load-graph.ts";
import { runQuery } from "../query/registry.ts";
import { counted, joined } from "../report/phrases.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { linkGroup, linksOf, users } from "./answer-links.ts";
import { commandOf } from "./command-of.ts";
import { inPlaceOfScreens } from "./in-place-of-screens.ts";
import { group, kindGroup, noted, type Answered, type Answerer, type Found, type Subject } from "./plain-answer.ts";
import type { Access } from "./read-question.ts";
import { accessVerb, byKind, capital, finerCaveat, reachCaveat, summed, titled } from "./wording.ts";

export async function traceOf(
  snapshot: Snapshot,
  subject: Subject,
  up: boolean,
): Promise<Pick<Answered, "commands"> & { readonly doubts: TraceAnswer }> {
  const input = { ...subject.input, up, limit: 0 };
  return { commands: [commandOf("trace", input)], doubts: await runQuery("trace", input, { snapshot }) };
}

function reachedOf({ reached }: TraceAnswer, kind: SymbolKind): TraceAnswer["reached"][number]["nodes"] {
  return reached.find((it) => it.kind === kind)?.nodes ?? [];
}

/** The nodes and all that runs them, outside tests. */
async function withAllAbove(snapshot: Snapshot, nodes: readonly Found[]): Promise<Found[]> {
  const { symbols, edges, up } = await loadGraph(snapshot);
  const found = new Map<number, Confidence>();
  for (const start of ["inferred", "possible"] as const) {
    const ids = new Set(nodes.filter((it) => weakest(it.confidence, "inferred") === start).map(({ id }) => id));
    const starts = symbols.where(undefined, (symbol) => ids.has(cell(symbols.id, symbol)));
    for (const [symbol, { confidence }] of walk(up, starts, (edge) => cell(edges.runs, edge))) {
      if (found.get(symbol) !== "inferred") found.set(symbol, weakest(confidence, start));
    }
  }
  return [...found]
    .filter(([symbol]) => !symbols.is_test[symbol])
    .toSorted(([a], [b]) => symbols.byPlace(a, b))
    .map(([symbol, confidence]) => ({ ...symbols.node(symbol), confidence }));
}

export const accessors: Answerer = async (snapshot, subject, reading) => {
  const { kind, access = ["reads", "writes"] } = reading;
  const { nodes, commands } = await linksOf(snapshot, subject, "up", access);
  const [all, { doubts }] = await Promise.all([withAllAbove(snapshot, nodes), traceOf(snapshot, subject, true)]);
  const of = (wanted: SymbolKind): Found[] => all.filter((node) => node.kind === wanted);
  const { name } = subject.node;
  const done = access.map((each) => (each === "reads" ? "read" : "written")).join(" or ");
  const direct = linkGroup(`${capital(done)} directly by`, nodes);
  const only = access.length === 1 ? access[0] : undefined;
  const rest = {
    commands: [...commands, commandOf("cross_stack_path", { ...subject.input, up: true, access: only })],
    caveat: finerCaveat(reading) ?? (kind && reachCaveat(of(kind).length > 0)),
    doubts,
  };
  if (kind) {
    const answered = {
      ...rest,
      understood: `Which ${kind}s ${accessVerb(access)} ${titled(subject.node)}, directly or not?`,
      sentence:
        of(kind).length > 0
          ? `${name} can be ${done} from ${summed(of(kind))}.`
          : `No ${kind} was found to ${accessVerb(access)} ${name}.`,
      groups: [...kindGroup(`${capital(kind)}s`, of(kind)), ...direct],
    };
    return kind === "screen" ? inPlaceOfScreens(snapshot, subject, all, answered) : answered;
  }
  const tops = byKind([...of("route"), ...of("screen")]);
  return {
    ...rest,
    understood: `What ${accessVerb(access, "s")} ${titled(subject.node)}?`,
    sentence:
      nodes.length > 0
        ? `${name} is ${done} by ${summed(nodes)}${tops && `; ${tops} can lead there`}.`
        : `Nothing was found to ${accessVerb(access)} ${name}.`,
    groups: [...direct, ...kindGroup("From routes", of("route")), ...kindGroup("From screens", of("screen"))],
  };
};

export const above: Answerer = async (snapshot, subject, reading) => {
  const { kind } = reading;
  // A table runs nothing, but may have a foreign key.
  if (kind === undefined || kind === "table") return users(snapshot, subject, reading);
  const traced = await traceOf(snapshot, subject, true);
  const nodes = reachedOf(traced.doubts, kind);
  const { name } = subject.node;
  const answered = {
    ...traced,
    understood: `Which ${kind}s reach ${titled(subject.node)}, directly or not?`,
    sentence: nodes.length > 0 ? `${name} is reached from ${summed(nodes)}.` : `No ${kind} was found to reach ${name}.`,
    caveat: isTypeKind(subject.node.kind)
      ? `This counts what runs its code. For what only names the type, ask “what depends on ${name}?”`
      : reachCaveat(nodes.length > 0),
    groups: kindGroup(`${capital(kind)}s`, nodes),
  };
  const all = traced.doubts.nodes.filter(({ depth }) => depth > 0);
  return kind === "screen" ? inPlaceOfScreens(snapshot, subject, all, answered) : answered;
};

export const below: Answerer = async (snapshot, subject, reading) => {
  const { kind = "table" } = reading;
  const access: readonly Access[] | undefined = kind === "table" || kind === "view" ? reading.access : undefined;
  const traced = await traceOf(snapshot, subject, false);
  const all = reachedOf(traced.doubts, kind);
  const nodes = all.filter((node) => access?.some((each) => node.access.includes(each)) ?? true);
  const { name } = subject.node;
  const verb = access ? accessVerb(access) : "reach";
  return {
    ...traced,
    understood: `Which ${kind}s can ${titled(subject.node)} ${verb}, directly or not?`,
    sentence:
      nodes.length > 0 ? `${name} can ${verb} ${summed(nodes)}.` : `${name} was not found to ${verb} any ${kind}.`,
    caveat: finerCaveat(reading) ?? reachCaveat(nodes.length > 0),
    groups: group(
      `${capital(kind)}s`,
      nodes.map((node) => noted(node, node.access)),
    ),
  };
};

export const impact: Answerer = async (snapshot, subject, { kind }) => {
  const input = { ...subject.input, limit: 0 };
  const answer = await runQuery("blast_radius", input, { snapshot });
  const { name } = subject.node;
  const of = (wanted: SymbolKind): Found[] => answer.nodes.filter((node) => node.kind === wanted);
  const rest = { commands: [commandOf("blast_radius", input)], doubts: answer };
  const caveat = "All of these depend on it. Whether one breaks turns on the change.";
  if (kind) {
    const answered = {
      ...rest,
      understood: `Which ${kind}s depend on ${titled(subject.node)}, directly or not?`,
      sentence:
        of(kind).length > 0
          ? `A change to ${name} can affect ${summed(of(kind))}.`
          : `No ${kind} was found to depend on ${name}.`,
      caveat: of(kind).length > 0 ? caveat : reachCaveat(false),
      groups: kindGroup(`${capital(kind)}s`, of(kind)),
    };
    return kind === "screen" ? inPlaceOfScreens(snapshot, subject, answer.nodes, answered) : answered;
  }
  const among = (["screen", "route"] as const).flatMap((each) =>
    of(each).length > 0 ? [counted(of(each).length, each)] : [],
  );
  const direct = answer.nodes.filter(({ hop }) => hop === 1);
  return {
    ...rest,
    understood: `What depends on ${titled(subject.node)}, directly or not?`,
    sentence:
      answer.total > 0
        ? `A change to ${name} can affect ${counted(answer.total, "symbol")}${among.length > 0 ? `, among them ${joined(among)}` : ""}.`
        : `Nothing was found to depend on ${name}.`,
    caveat: answer.total > 0 ? caveat : undefined,
    groups: [
      ...kindGroup("Direct dependents", direct),
      ...kindGroup("Screens", of("screen")),
      ...kindGroup("Routes", of("route")),
      ...kindGroup("Tests", answer.tests.nodes),
    ],
  };
};
