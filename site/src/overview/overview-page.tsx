import type { VNode } from "preact";
import { useAnswer } from "../app/ask.ts";
import { useTitle } from "../app/use-title.ts";
import { DegradedWarning } from "../parts/gap-list.tsx";
import { Waiting } from "../parts/waiting.tsx";
import { counted } from "../parts/words.ts";
import { Doubts } from "./doubts.tsx";
import { LaneStrip } from "./lane-strip.tsx";
import { Repositories } from "./repositories.tsx";
import { WayList } from "./way-list.tsx";

const NAMED_REPOS = 4;

export function OverviewPage(): VNode {
  const { value: overview, failure } = useAnswer("overview", null);
  const { value: ways, failure: waysFailure } = useAnswer("waysIn", null);
  const names = overview?.repos.map((repo) => repo.name) ?? [];
  const title = names.length > NAMED_REPOS ? counted(names.length, "repository", "repositories") : names.join(", ");
  useTitle(title);
  if (!overview || !ways) return <Waiting failure={failure ?? waysFailure} />;

  const sum = (key: "files" | "lines" | "symbols"): number => overview.repos.reduce((all, repo) => all + repo[key], 0);
  const lists = [
    { title: "Screens", nodes: ways.screens, unit: "table" },
    { title: "Routes", nodes: ways.routes, unit: "client" },
    { title: "Tables", nodes: ways.tables, unit: ways.screens.length > 0 ? "screen" : null },
  ].filter(({ nodes }) => nodes.length > 0);
  return (
    <div class="page overview">
      <header>
        <h1>{title}</h1>
        <p class="muted">
          {counted(sum("files"), "file")} · {counted(sum("lines"), "line")} · {counted(sum("symbols"), "symbol")} ·
          snapshot <code>{overview.snapshot.slice(0, 12)}</code>
        </p>
      </header>
      <DegradedWarning {...overview} />
      <LaneStrip kinds={overview.kinds} sample={ways.sample} />
      <section>
        <h2>Ways in</h2>
        <p class="muted">
          {lists.length > 0
            ? "Follow a screen or route down to its tables, or a table up to what uses it."
            : "No screen, route or table was found. Search for a name, or open the map."}
        </p>
        <div class="columns">
          {lists.map((list) => (
            <WayList {...list} />
          ))}
        </div>
      </section>
      <Repositories overview={overview} />
      <Doubts overview={overview} />
    </div>
  );
}
