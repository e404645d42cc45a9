import type { VNode } from "preact";
import { laneOf } from "../../../pipeline/graph/lane.ts";
import type { AddressOf } from "../app/address.ts";
import { hrefOf } from "../app/address.ts";
import { useAnswer } from "../app/ask.ts";
import { NameText, NodeSummary, PlaceText } from "../parts/node-summary.tsx";
import { Waiting } from "../parts/waiting.tsx";
import { number, PASSIVE, spaced } from "../parts/words.ts";

export function SelectionPanel({ address, id }: { address: AddressOf<"map">; id: string }): VNode {
  const { value, failure } = useAnswer("describe", { anchor: id, limit: 6 });
  if (!value) return <Waiting failure={failure} />;
  const { node, incoming, outgoing, totals } = value;
  const rows = [
    ...incoming.map((neighbour) => ({ node: neighbour.node, note: PASSIVE[neighbour.relation] })),
    ...outgoing.map((neighbour) => ({ node: neighbour.node, note: spaced(neighbour.relation) })),
  ];
  return (
    <section class="selection" aria-label="Selection">
      <header>
        <p class="eyebrow" data-lane={laneOf(node.kind)}>
          <span class="dot" /> {spaced(node.kind)}
        </p>
        <a class="close" href={hrefOf({ ...address, id: undefined })} aria-label="Clear the selection">
          ×
        </a>
        <h2>
          <NameText name={node.name} />
        </h2>
        <PlaceText place={node} />
        <nav aria-label="Views">
          <a href={hrefOf({ page: "node", id, view: "down" })}>Walk down</a>
          <a href={hrefOf({ page: "node", id, view: "up" })}>Walk up</a>
          <a href={hrefOf({ page: "node", id, view: "neighbours" })}>
            Neighbours <span class="muted">{number(totals.incoming + totals.outgoing)}</span>
          </a>
        </nav>
      </header>
      <ul class="rows">
        {rows.map((row) => (
          <li>
            <a class="row" href={hrefOf({ ...address, id: row.node.id })}>
              <NodeSummary {...row} />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
