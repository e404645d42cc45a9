import type { BrokenContract } from "../../../../schemas/answers/contracts.ts";
import type { ParameterRow, ProcedureCallRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { counterpart, groupRows, nameIn, type Side } from "./load-side.ts";

interface Misfit {
  readonly call: ProcedureCallRow;
  readonly problems: readonly string[];
}

interface Calls {
  readonly parameters: ReadonlyMap<number, readonly ParameterRow[]>;
  /** By procedure. */
  readonly misfits: ReadonlyMap<number, readonly Misfit[]>;
}

/** Calls that the server would refuse now, and did not refuse for that reason before. Either side may have changed. */
export async function unfitCalls(base: Side, head: Side): Promise<BrokenContract[]> {
  const [before, after] = await Promise.all([callsIn(base), callsIn(head)]);
  return [...after.misfits].flatMap(([target, misfits]): BrokenContract[] => {
    const old = counterpart(target, head, base);
    const known = before.misfits.get(old ?? -1) ?? [];
    const callers = misfits.flatMap(({ call, problems }) => {
      const isSameCall = (other: ProcedureCallRow): boolean =>
        nameIn(base, other.source) === nameIn(head, call.source) ||
        (other.named === call.named && other.positional === call.positional);
      const had = known.flatMap((it) => (isSameCall(it.call) ? it.problems.map((each) => each.toLowerCase()) : []));
      const fresh = problems.filter((problem) => !had.includes(problem.toLowerCase()));
      return fresh.length > 0 ? head.caller(call.source, call, call.confidence, fresh.join("; ")) : [];
    });
    const [id, name] = [cell(head.symbols.id, target), cell(head.symbols.name, target)];
    const changes = old === undefined ? [] : changesOf(before.parameters.get(old), after.parameters.get(target));
    const message =
      changes.length > 0
        ? `${name} ${changes.join(" and ")}, which does not fit every call.`
        : `${name} is called with arguments that do not fit its parameters.`;
    return [
      { kind: "parameter_mismatch", id, name, message, ...head.placeOf(target), side: "head", became: [], callers },
    ];
  });
}

async function callsIn({ snapshot }: Side): Promise<Calls> {
  const [declared, calls] = await Promise.all([snapshot.rows("parameters"), snapshot.rows("procedure_calls")]);
  const parameters = groupRows(declared, ({ symbol }) => symbol);
  const places = groupRows(
    calls.filter(({ confidence }) => confidence !== "possible"),
    ({ source, target, file, line, col }) => [source, target, file, line, col].join(),
  );
  // The rows of one place are alternatives, so the one that fits best speaks for it.
  const misfits = [...places.values()].flatMap((alternatives) =>
    alternatives
      .map((call) => ({ call, problems: problemsOf(call, parameters.get(call.target) ?? []) }))
      .toSorted((a, b) => a.problems.length - b.problems.length)
      .filter(({ problems }, rank) => rank === 0 && problems.length > 0),
  );
  return { parameters, misfits: groupRows(misfits, ({ call }) => call.target) };
}

function problemsOf({ positional, named }: ProcedureCallRow, parameters: readonly ParameterRow[]): string[] {
  const given = named.split(" ").filter(Boolean);
  const declared = parameters.map(({ name }) => name);
  return [
    ...parameters
      .filter(({ name, position, required }) => required && position >= positional && !isAmong(name, given))
      .map(({ name }) => `does not give ${name}`),
    ...given.filter((name) => !isAmong(name, declared)).map((name) => `gives ${name}, which is no parameter`),
    ...declared.slice(0, positional).flatMap((name) => (isAmong(name, given) ? `gives ${name} twice` : [])),
    ...(positional > parameters.length ? ["gives too many arguments"] : []),
  ];
}

function changesOf(before: readonly ParameterRow[] = [], after: readonly ParameterRow[] = []): string[] {
  const names = (rows: readonly ParameterRow[]): string[] => rows.map(({ name }) => name);
  const required = (rows: readonly ParameterRow[]): string[] => names(rows.filter((row) => row.required));
  const added = required(after).filter((name) => !isAmong(name, required(before)));
  const removed = names(before).filter((name) => !isAmong(name, names(after)));
  return [
    ...(added.length > 0 ? [`now requires ${added.join(", ")}`] : []),
    ...(removed.length > 0 ? [`no longer takes ${removed.join(", ")}`] : []),
  ];
}

function isAmong(name: string, names: readonly string[]): boolean {
  return names.some((each) => each.toLowerCase() === name.toLowerCase());
}
