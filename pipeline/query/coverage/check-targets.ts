import type { GapRow } from "../../../schemas/tables.ts";
import { cell } from "../../graph/cell.ts";
import { couldReach } from "../find-gaps.ts";
import type { LoadedGraph } from "../load-graph.ts";
import { isOutside, type Checked } from "./check-calls.ts";

const TARGETS = [
  { kind: "route", subject: "routes", none: "no_client_in_estate" },
  { kind: "procedure", subject: "procedures", none: "no_caller_in_estate" },
] as const;

/** A pattern with no name in it, beyond a verb or schema, fits every target and so points at none. */
function fitsAnything({ kind, name }: Pick<GapRow, "kind" | "name">): boolean {
  return !/[\p{L}\p{N}]/u.test(name.replace(kind === "request" ? /^\S+ (\/\/[^/{]*)?/ : /^.*\./, ""));
}

/** Whether something outside tests requests each route, and runs each procedure. */
export function checkTargets({ symbols, edges, up }: LoadedGraph, gaps: readonly GapRow[]): Checked[] {
  const telling = gaps.filter((gap) => !isOutside(gap) && !fitsAnything(gap));
  return TARGETS.flatMap(({ kind, subject, none }) =>
    symbols
      .where(undefined, (symbol) => symbols.kind[symbol] === kind && !symbols.is_test[symbol])
      .map((target): Checked => {
        const all = up.edgesAt(target).filter((edge) => edges.runs[edge] && edges.source[edge] !== target);
        const real = all.filter((edge) => !symbols.is_test[cell(edges.source, edge)]);
        const { name, repo, path, line } = symbols.node(target);
        const isSure = real.some((edge) => edges.confidence[edge] !== "possible");
        if (real.length > 0) return { subject, repo, isSure, miss: null };

        const gap = telling.find(couldReach(symbols, [target]));
        const why = gap
          ? { reason: "unresolved_call_fits", fix: gap.fix, suspect: symbols.place(gap.file, gap.line) }
          : { reason: all.length > 0 ? "only_tests_use_it" : none, fix: null, suspect: null };
        return { subject, repo, isSure, miss: { subject, status: "missed", name, ...why, repo, path, line } };
      }),
  );
}
