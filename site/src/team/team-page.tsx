import type { VNode } from "preact";
import type { TeamFile, TeamPeriod } from "../../../schemas/site-learning.ts";
import { hrefOf } from "../app/address.ts";
import { useAnswer } from "../app/ask.ts";
import { useTitle } from "../app/use-title.ts";
import { BarPanel } from "../charts/bar-panel.tsx";
import { ColumnChart } from "../charts/column-chart.tsx";
import { Spans } from "../diff/spans.tsx";
import { Waiting } from "../parts/waiting.tsx";
import { number } from "../parts/words.ts";
import { ActionList } from "./action-list.tsx";
import type { TeamAddress } from "./team-address.ts";
import { UsageFigures } from "./usage-figures.tsx";
import { UsageTable } from "./usage-table.tsx";
import "./team.css";

const USUAL_DAYS = 30;
const DAY = 86_400_000;

export function TeamPage({ address }: { address: TeamAddress }): VNode {
  const { value: file, failure } = useAnswer("teamFigures", null);
  useTitle("Team");
  if (!file) return <Waiting failure={failure} />;
  const { periods, actions } = file;
  const period = [Number(address.days), USUAL_DAYS].flatMap((days) => periods?.find((it) => it.days === days) ?? [])[0];
  if (periods?.every(isIdle) && actions?.total === 0) return <NoJournal days={periods.at(-1)?.days} />;
  return (
    <div class="page charted">
      <header class="page-head">
        <h1>Team</h1>
        <p class="muted">
          How agents use throughline, and whether their work lasts, up to {file.writtenOn}. Only calls to the MCP server
          count, and these figures measure no one's performance.
        </p>
      </header>
      {period ? (
        <Period file={file} period={period} />
      ) : (
        <p class="degraded">
          The figures could not be computed. <code>throughline team-metrics</code> says why.
        </p>
      )}
      <ActionList file={file} />
    </div>
  );
}

function isIdle({ overall: { calls, benches, outcomes } }: TeamPeriod): boolean {
  return [calls, benches, ...Object.values(outcomes)].every((count) => count === 0);
}

function Period({ file, period }: { file: TeamFile; period: TeamPeriod }): VNode {
  const { overall, teams, developers, notes } = period;
  const outcomes = Object.entries(overall.outcomes).map(([label, value]) => ({
    label: label.replace(/^./, (first) => first.toUpperCase()),
    value,
    text: number(value),
    note: label === "unknown" ? "left out" : undefined,
  }));
  return (
    <>
      <nav class="switch team-periods" aria-label="Period">
        {file.periods?.map(({ days }) => (
          <a href={hrefOf({ page: "team", days: String(days) })} aria-current={days === period.days}>
            {days} days
          </a>
        ))}
      </nav>
      {notes.map((note) => (
        <p class="degraded">
          <Spans text={note} />
        </p>
      ))}
      <UsageFigures usage={overall} />
      <div class="columns">
        <section class="panel" aria-label="Calls a day">
          <header>
            <h2>Calls a day</h2>
            <span class="muted">In UTC</span>
          </header>
          {overall.calls > 0 ? (
            <ColumnChart label="Calls a day" heads={["Day", "Calls"]} points={everyDay(period, file.writtenOn)} />
          ) : (
            <p class="empty">There was no call in these days.</p>
          )}
        </section>
        <BarPanel
          label="Outcomes"
          note="What became of the work"
          bars={outcomes.some(({ value }) => value > 0) ? outcomes : []}
          empty={<Spans text="None is recorded. An agent or a job reports one with `record_outcome`." />}
        />
      </div>
      <UsageTable title="By team" head="Team" rows={teams.map((it) => ({ ...it, name: it.team }))} />
      <UsageTable
        title="By developer"
        head="Developer"
        rows={developers.map((it) => ({ ...it, name: it.developer }))}
      />
    </>
  );
}

/** With the days that had no call, so that a pause shows as one. */
function everyDay({ days, daily }: TeamPeriod, last: string): { date: string; value: number; text: string }[] {
  return Array.from({ length: days + 1 }, (_, at) => {
    const date = new Date(Date.parse(last) - (days - at) * DAY).toISOString().slice(0, 10);
    const value = daily.find(({ day }) => day === date)?.calls ?? 0;
    return { date, value, text: number(value) };
  });
}

function NoJournal({ days }: { days: number | undefined }): VNode {
  return (
    <div class="page narrow charted">
      <header class="page-head">
        <h1>No usage recorded</h1>
        <p class="muted">
          Adoption, durability and the token ratio come from the usage journal, which held nothing from the last {days}{" "}
          days when this site was written. <a href={hrefOf({ page: "learning" })}>Learning</a> works without it.
        </p>
      </header>
      <ol class="panel rows spec-steps">
        <li>
          Connect an agent to <code>throughline mcp --journal</code>, or gather the journals of other machines with{" "}
          <code>build --gather-journals</code>. With a token for each developer, calls are counted by team.
        </li>
        <li>
          Report what became of a change with <code>record_outcome</code> for durability, and a task's tokens with{" "}
          <code>bench_record</code> for the ratio.
        </li>
        <li>
          Build again, or run <code>throughline site</code>.
        </li>
      </ol>
    </div>
  );
}
