import { CoverageAnswer, CoverageInput, Subject, type Miss, type Tally } from "../../schemas/answers/coverage.ts";
import { cell } from "../graph/cell.ts";
import { compareText } from "../text/compare-text.ts";
import { checkCalls, type Checked } from "./coverage/check-calls.ts";
import { checkTargets } from "./coverage/check-targets.ts";
import { findGaps } from "./find-gaps.ts";
import { importsByKind } from "./import-accounts.ts";
import { loadGraph } from "./load-graph.ts";
import { reposNamed } from "./load-symbols.ts";
import { page } from "./page.ts";
import { isSqlKind } from "./plain-names.ts";
import type { Query } from "./query.ts";

export const coverage: Query<CoverageInput, CoverageAnswer> = {
  name: "coverage",
  description:
    "Count the requests that found a route, routes a client, data calls a target and procedures a caller. " +
    "Use it to judge how far the paths can be trusted, and to see what would close each gap.",
  example: { repo: "api" },
  input: CoverageInput,
  output: CoverageAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const repos = reposNamed(snapshot, input.repo);
    const [graph, { kind, symbol }] = await Promise.all([
      loadGraph(snapshot),
      snapshot.columns("gaps", ["kind", "symbol"]),
    ]);
    const { symbols } = graph;
    const rows = Array.from(kind, (_, gap) => gap).filter(
      (gap) => (kind[gap] === "request" || kind[gap] === "data") && !symbols.is_test[cell(symbol, gap)],
    );
    const gaps = await snapshot.rows("gaps", rows);
    const checked = [...(await checkCalls(snapshot, gaps)), ...checkTargets(graph, gaps)];
    const misses = checked
      .flatMap(({ miss }) => miss ?? [])
      .filter(({ repo, subject }) => repos.includes(repo) && (input.only ?? subject) === subject)
      .toSorted(inOrder);

    const reasons = new Map<string, CoverageAnswer["reasons"][number]>();
    for (const { subject, reason } of misses) {
      const key = `${subject} ${reason}`;
      reasons.set(key, { subject, reason, total: (reasons.get(key)?.total ?? 0) + 1 });
    }
    const imports = (await snapshot.rows("imports")).filter(({ repo }) => repos.includes(repo));
    return {
      ...shown.header(misses.length),
      repos: repos.map((repo) => {
        const of = (subject: Subject): Tally =>
          count(checked.filter((it) => it.repo === repo && it.subject === subject));
        return { repo, requests: of("requests"), data: of("data"), routes: of("routes"), procedures: of("procedures") };
      }),
      reasons: [...reasons.values()],
      misses: shown.of(misses),
      ...(imports.length > 0 && { imports: importsByKind(imports) }),
      // What the misses do not list: routes that could not be read, and names that SQL could not resolve.
      ...(await findGaps(
        snapshot,
        shown,
        (gap) =>
          !symbols.is_test[gap.symbol] &&
          (gap.kind === "route" || (gap.kind === "data" && isSqlKind(cell(symbols.kind, gap.symbol)))),
      )),
    };
  },
};

function count(checked: readonly Checked[]): Tally {
  const having = (status: Miss["status"]): number => checked.filter(({ miss }) => miss?.status === status).length;
  const found = checked.filter(({ miss }) => miss === null);
  return {
    total: checked.length - having("outside"),
    found: found.length,
    possible: found.filter(({ isSure }) => !isSure).length,
    partly: having("partly"),
    missed: having("missed"),
    outside: having("outside"),
  };
}

function inOrder(a: Miss, b: Miss): number {
  return (
    Number(a.status === "outside") - Number(b.status === "outside") ||
    Subject.options.indexOf(a.subject) - Subject.options.indexOf(b.subject) ||
    compareText(a.reason, b.reason) ||
    compareText(a.repo, b.repo) ||
    compareText(a.path, b.path) ||
    a.line - b.line
  );
}
