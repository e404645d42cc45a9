import type { VNode } from "preact";
import { laneOf } from "../../../pipeline/graph/lane.ts";
import { nodeHref } from "../app/address.ts";
import { NameText } from "../parts/node-summary.tsx";
import { fileName, spaced } from "../parts/words.ts";
import type { Box } from "./place-cards.ts";
import { CARD_HEIGHT } from "./place-cards.ts";
import type { Card } from "./walk-tree.ts";

interface Props {
  readonly card: Card;
  readonly box: Box;
  readonly lit: boolean;
  readonly onPoint: (pointed: boolean) => void;
}

export function WalkCard({ card, box, lit, onPoint }: Props): VNode {
  const { node, edges, parent, repeated, broken } = card;
  const lane = laneOf(node.kind);
  const access = (["reads", "writes"] as const).filter((relation) => edges.some((edge) => edge.relation === relation));
  const cut = lane === "code" && node.kind !== "file" ? node.name.lastIndexOf(".") : -1;
  const title = node.kind === "file" ? fileName(node.name) : node.name.slice(cut + 1);
  const owner = cut > 0 ? node.name.slice(0, cut) : `${fileName(node.path)}:${node.line}`;
  const classes = ["card", parent === null && "anchor", repeated && "repeated", lit && "lit"];
  return (
    <li style={{ left: `${box.left}px`, top: `${box.top}px`, width: `${box.width}px`, height: `${CARD_HEIGHT}px` }}>
      <a
        class={classes.filter(Boolean).join(" ")}
        data-lane={lane}
        data-placed-in={card.lane}
        href={nodeHref(node.id)}
        title={tooltip(card)}
        aria-label={node.name}
        onMouseEnter={() => onPoint(true)}
        onMouseLeave={() => onPoint(false)}
        onFocus={() => onPoint(true)}
        onBlur={() => onPoint(false)}
      >
        <span class="text">
          <span class="name">
            <NameText name={title} />
          </span>
          <span class="under">{owner}</span>
        </span>
        <span class="tags">
          {access.map((relation) => (
            <span class={relation}>{relation}</span>
          ))}
          {edges[0]?.confidence === "possible" && <span class="doubt">possible</span>}
          {broken && <span class="doubt">gap</span>}
          {repeated && <span>see above</span>}
        </span>
      </a>
    </li>
  );
}

function tooltip({ node, edges, broken }: Card): string {
  const links = edges.map(({ relation, confidence, at }) => {
    const via = at && at.via.length > 0 ? `, through ${at.via.join(", ")}` : "";
    return `${spaced(relation)} (${confidence})${at ? ` at ${fileName(at.path)}:${at.line}` : ""}${via}`;
  });
  const gap = broken ? ["It makes a request or query whose target could not be resolved."] : [];
  return [node.name, `${node.repo}/${node.path}:${node.line}`, ...links, ...gap].join("\n");
}
