import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LANES } from "../../../pipeline/graph/lane.ts";
import type { AddressOf } from "../app/address.ts";
import { goTo, hrefOf } from "../app/address.ts";
import { useAnswer } from "../app/ask.ts";
import { GapWarning } from "../parts/gap-list.tsx";
import { ShowMore } from "../parts/show-more.tsx";
import { Waiting } from "../parts/waiting.tsx";
import { counted, LANE_NAMES } from "../parts/words.ts";
import { FarEnds } from "./far-ends.tsx";
import { Lanes } from "./lanes.tsx";
import type { CodeShown, WalkTree } from "./walk-tree.ts";

const CODE_LEVELS: readonly (readonly [CodeShown, string])[] = [
  ["none", "None"],
  ["way", "On the way"],
  ["all", "All"],
];

export function WalkView({ address }: { address: AddressOf<"node"> }): VNode {
  const [limit, setLimit] = useState(200);
  const { id: anchor, via, code } = address;
  const up = address.view === "up";
  const { value: walk, failure, pending } = useAnswer("walk", { anchor, up, code, via, limit });
  if (!walk) return <Waiting failure={failure} />;

  const isEmpty = walk.cards.every((card) => card.parent === null);
  return (
    <>
      <FarEnds address={address} stops={walk.stops} />
      <div class="controls">
        <label>
          <span class="muted">Paths through</span>
          <select onChange={(event) => goTo({ ...address, via: event.currentTarget.value || undefined })}>
            <option value="" selected={via === undefined}>
              anything
            </option>
            {(up ? LANES : LANES.toReversed()).map((lane) => {
              const stops = walk.stops.filter((stop) => stop.lane === lane);
              return (
                <optgroup label={LANE_NAMES[lane]} hidden={stops.length === 0}>
                  {stops.map(({ id, name }) => (
                    <option value={id} selected={id === via}>
                      {name}
                    </option>
                  ))}
                </optgroup>
              );
            })}
          </select>
        </label>
        <div>
          <span class="muted">Code</span>
          <nav class="switch" aria-label="Code shown">
            {CODE_LEVELS.map(([level, label]) => (
              <a href={hrefOf({ ...address, code: level })} aria-current={level === walk.code}>
                {label}
              </a>
            ))}
          </nav>
        </div>
        <span class="muted">{leftOut(walk, up)}</span>
      </div>
      <GapWarning {...walk} />
      <section class="panel walk" aria-label={up ? "Walk up" : "Walk down"} aria-busy={pending}>
        <Lanes cards={walk.cards} lanes={walk.lanes} up={up} />
        {isEmpty && (
          <p class="empty">
            {up ? "Nothing was found that runs it" : "Nothing was found that it runs"}
            {leftOut(walk, up) && ", apart from what is left out"}.
          </p>
        )}
        <ShowMore shown={walk.cards.length} total={walk.totalCards} onMore={setLimit} />
      </section>
    </>
  );
}

function leftOut({ code, aside }: WalkTree, up: boolean): string {
  if (code === "none")
    return up ? "Code is left out, and with it callers such as jobs." : "The code between the steps is left out.";
  if (code === "all" || aside === 0) return "";
  return `Leaves out ${counted(aside, "step")} ${up ? "in tests" : "off the way to a route or data"}.`;
}
