import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { LANES } from "../../../pipeline/graph/lane.ts";
import { LANE_NAMES, number } from "../parts/words.ts";
import { placeCards } from "./place-cards.ts";
import { WalkCard } from "./walk-card.tsx";
import type { Card, WalkTree } from "./walk-tree.ts";

export function Lanes({ cards, up, lanes }: Pick<WalkTree, "cards" | "lanes"> & { up: boolean }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [pointed, setPointed] = useState<Card | null>(null);
  const placement = useMemo(() => placeCards(cards, up, width), [cards, up, width]);
  const lit = useMemo(() => pathsThrough(cards, pointed), [cards, pointed]);

  useLayoutEffect(() => {
    const element = frame.current!;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);

  const link = (index: number): VNode => (
    <path d={placement.boxes[index]!.link} class={cards[index]!.edges[0]?.confidence} />
  );
  return (
    <div class={lit.size > 0 ? "lanes pointed" : "lanes"} ref={frame}>
      <div class="lane-heads">
        {LANES.map((lane, at) => (
          <span data-lane={lane} style={{ width: placement.lanes[at] && `${placement.lanes[at].width}px` }}>
            <span class="dot" />
            <span class="eyebrow">{LANE_NAMES[lane]}</span>
            {lanes[at]! > 0 && <span class="count">{number(lanes[at]!)}</span>}
          </span>
        ))}
      </div>
      <div class="track" style={{ height: `${placement.height}px` }}>
        <svg aria-hidden="true">
          {placement.lanes.map(
            (span, lane) => lane % 2 === 1 && <rect x={span.left} width={span.width} height="100%" />,
          )}
          {[...cards.keys()].map(link)}
          <g class="lit">{[...lit].map(link)}</g>
        </svg>
        <ol aria-label="Steps">
          {cards.map((card, index) => (
            <WalkCard
              card={card}
              box={placement.boxes[index]!}
              lit={lit.has(index)}
              onPoint={(on) => setPointed(on ? card : null)}
            />
          ))}
        </ol>
      </div>
    </div>
  );
}

/** The cards before and after any card of the same node. */
function pathsThrough(cards: readonly Card[], pointed: Card | null): Set<number> {
  const lit = new Set<number>();
  cards.forEach(({ node, parent }, index) => {
    if (node.id === pointed?.node.id || (parent !== null && lit.has(parent))) lit.add(index);
  });
  for (const index of lit) lit.add(cards[index]!.parent ?? index);
  return lit;
}
