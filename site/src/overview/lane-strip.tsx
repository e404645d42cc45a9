import type { VNode } from "preact";
import type { Lane } from "../../../schemas/answers/cross-stack-path.ts";
import { laneOf, LANES } from "../../../pipeline/graph/lane.ts";
import type { Node } from "../../../schemas/answers/answer.ts";
import type { SymbolKind } from "../../../schemas/vocabulary.ts";
import { hrefOf, nodeHref } from "../app/address.ts";
import { NameText } from "../parts/node-summary.tsx";
import { LANE_NAMES, number } from "../parts/words.ts";

const COUNTED: Readonly<Record<Lane, { kinds: readonly SymbolKind[]; noun: string }>> = {
  screen: { kinds: ["screen"], noun: "screen" },
  api: { kinds: ["route"], noun: "route" },
  code: { kinds: ["function", "method", "constructor"], noun: "function" },
  sql: { kinds: ["procedure"], noun: "procedure" },
  table: { kinds: ["table"], noun: "table" },
};

interface Props {
  readonly kinds: Readonly<Record<string, number>>;
  readonly sample: readonly Node[];
}

/** The five lanes as stops on a line, with one real path along it. */
export function LaneStrip({ kinds, sample }: Props): VNode {
  const server = sample.slice(sample.findIndex((node) => node.kind === "route") + 1);
  const [start, end] = [sample[0], sample.at(-1)];
  return (
    <section class="panel strip" aria-label="Lanes">
      <ol>
        {LANES.map((lane) => {
          const { kinds: own, noun } = COUNTED[lane];
          // Every object inherits a `constructor`.
          const count = own.reduce((sum, kind) => sum + (Object.hasOwn(kinds, kind) ? kinds[kind]! : 0), 0);
          const stop = (lane === "code" ? server : sample).find((node) => laneOf(node.kind) === lane);
          return (
            <li data-lane={lane}>
              <span class="eyebrow">{LANE_NAMES[lane]}</span>
              <span class="figure">
                <strong>{number(count)}</strong> {count === 1 ? noun : `${noun}s`}
              </span>
              <span class={count > 0 ? "stop" : "stop vacant"} />
              {stop && (
                <a class="name" href={nodeHref(stop.id)}>
                  <NameText name={stop.name} />
                </a>
              )}
            </li>
          );
        })}
      </ol>
      {start && end && (
        <footer>
          <span class="muted">One of the paths through this estate.</span>
          <a class="link" href={hrefOf({ page: "node", id: start.id, view: "down" })}>
            Walk down from {start.name} →
          </a>
        </footer>
      )}
    </section>
  );
}
