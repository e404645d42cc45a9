import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LAYERS } from "../../../pipeline/map/layer.ts";
import type { AddressOf } from "../app/address.ts";
import { goTo } from "../app/address.ts";
import { useAnswer } from "../app/ask.ts";
import { GapWarning } from "../parts/gap-list.tsx";
import { ShowMore } from "../parts/show-more.tsx";
import { Waiting } from "../parts/waiting.tsx";
import { counted, LAYER_NAMES } from "../parts/words.ts";
import { Lanes } from "./lanes.tsx";

export function WalkView({ address }: { address: AddressOf<"node"> }): VNode {
  const [limit, setLimit] = useState(200);
  const { id: anchor, via } = address;
  const [up, all] = [address.view === "up", address.code === "all"];
  const { value: walk, failure, pending } = useAnswer("walk", { anchor, up, all, via, limit });
  if (!walk) return <Waiting failure={failure} />;

  const isEmpty = walk.cards.every((card) => card.parent === null);
  return (
    <>
      <div class="controls">
        <label>
          <span class="muted">Paths through</span>
          <select onChange={(event) => goTo({ ...address, via: event.currentTarget.value || undefined })}>
            <option value="" selected={via === undefined}>
              anything
            </option>
            {(up ? LAYERS : LAYERS.toReversed()).map((layer) => {
              const stops = walk.stops.filter(({ lane }) => lane === layer);
              return (
                <optgroup label={LAYER_NAMES[layer]} hidden={stops.length === 0}>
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
        {walk.aside > 0 && (
          <label>
            <input type="checkbox" checked={all} onChange={() => goTo({ ...address, code: all ? undefined : "all" })} />
            Also show{" "}
            {up ? `${counted(walk.aside, "step")} in tests` : `${counted(walk.aside, "step")} off the way to data`}
          </label>
        )}
      </div>
      <GapWarning {...walk} />
      <section class="panel walk" aria-label={up ? "Walk up" : "Walk down"} aria-busy={pending}>
        <Lanes cards={walk.cards} lanes={walk.lanes} up={up} />
        {isEmpty && (
          <p class="empty">
            {up ? "Nothing was found that runs it" : "Nothing was found that it runs"}
            {walk.aside > 0 && !all && (up ? " outside tests" : " on the way to data")}.
          </p>
        )}
        <ShowMore shown={walk.cards.length} total={walk.totalCards} onMore={setLimit} />
      </section>
    </>
  );
}
