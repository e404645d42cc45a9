import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { OverviewAnswer } from "../../../schemas/answers/overview.ts";
import { useAnswer } from "../app/ask.ts";
import { GapList } from "../parts/gap-list.tsx";
import { NodeList } from "../parts/node-summary.tsx";
import { ShowMore } from "../parts/show-more.tsx";
import { counted, number, spaced } from "../parts/words.ts";

/** What the build could not read or resolve, and what it found wrong. */
export function Doubts({ overview }: { overview: OverviewAnswer }): VNode {
  const [limit, setLimit] = useState(7);
  const { value: found, failure } = useAnswer("findings", { limit });
  const { bound, candidates, external, unresolved } = overview.uses;
  const problems = [
    ...overview.skipped.map(
      ({ language, reason, files }) => `${counted(files, `${language} file`)} (${spaced(reason)})`,
    ),
    ...Object.entries(overview.diagnostics).map(([code, count]) => `${spaced(code)} (${number(count)})`),
  ];
  return (
    <section>
      <h2>Gaps and findings</h2>
      <p class="muted">
        Of {counted(bound + candidates + external + unresolved, "name")} used in the code, {number(bound)} lead to one
        declaration, {number(candidates)} to several, {number(external)} to libraries, and {number(unresolved)} could
        not be resolved.{problems.length > 0 && ` Not read, or read in part: ${problems.join(", ")}.`}
      </p>
      <div class="columns">
        <section class="panel" aria-label="Gaps">
          <header>
            <h3>
              Gaps <span class="count">{number(overview.totalGaps)}</span>
            </h3>
            <span class="muted">Where a link may be missing</span>
          </header>
          {overview.totalGaps === 0 && <p class="empty">Everything that was read was resolved.</p>}
          <GapList {...overview} />
        </section>
        <section class="panel" aria-label="Findings">
          <header>
            <h3>Findings {found && <span class="count">{number(found.total)}</span>}</h3>
            <span class="muted">Open errors and warnings, the gravest first</span>
          </header>
          {(failure || found?.total === 0) && <p class="empty">{failure?.message ?? "Nothing was found."}</p>}
          {found && (
            <>
              <NodeList
                nodes={found.findings}
                noteOf={({ rule, confidence }) => `${confidence === "possible" ? "possible " : ""}${spaced(rule)}`}
              />
              <ShowMore shown={found.findings.length} total={found.total} onMore={setLimit} />
            </>
          )}
        </section>
      </div>
    </section>
  );
}
