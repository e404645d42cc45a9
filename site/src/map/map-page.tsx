import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { AddressOf } from "../app/address.ts";
import { goTo, hrefOf } from "../app/address.ts";
import { ask, useAnswer } from "../app/ask.ts";
import { useTitle } from "../app/use-title.ts";
import { Waiting } from "../parts/waiting.tsx";
import { number } from "../parts/words.ts";
import { MapCanvas } from "./map-canvas.tsx";
import { mapColours } from "./map-colours.ts";
import { SelectionPanel } from "./selection-panel.tsx";

export function MapPage({ address }: { address: AddressOf<"map"> }): VNode {
  const { value: map, failure } = useAnswer("map", null);
  const { value: selected = null } = useAnswer("mapNode", address.id);
  const colouring = useMemo(() => map && mapColours(map, address.colour ?? "lane"), [map, address.colour]);
  useTitle("Map");
  if (!map || !colouring) return <Waiting failure={failure} />;

  async function pick(node: number | null): Promise<void> {
    const reply = node === null ? null : await ask("idOf", map!.nodes.symbol[node]!);
    goTo({ ...address, id: reply && "value" in reply ? reply.value : undefined });
  }

  return (
    <div class="map">
      <h1 class="unseen">Map</h1>
      <MapCanvas map={map} colouring={colouring} selected={selected} onPick={(node) => void pick(node)} />
      <aside>
        {address.id !== undefined && <SelectionPanel key={address.id} address={address} id={address.id} />}
        <section class="legend" aria-label="Legend">
          <nav class="switch" aria-label="Colour by">
            <a href={hrefOf({ ...address, colour: undefined })} aria-current={address.colour === undefined}>
              By lane
            </a>
            <a href={hrefOf({ ...address, colour: "repo" })} aria-current={address.colour === "repo"}>
              By repository
            </a>
          </nav>
          <ul>
            {colouring.legend
              .filter(({ count }) => count > 0)
              .map(({ name, colour, count }) => (
                <li>
                  <span class="dot" style={{ background: `var(${colour})` }} />
                  <span>{name}</span>
                  <span class="muted">{number(count)}</span>
                </li>
              ))}
          </ul>
          <p class="muted">
            Each dot is a declaration, and each disc a group that is closely linked. Bands join the groups that call
            each other most. Select a disc to zoom in, or a dot to see its neighbours.
          </p>
        </section>
      </aside>
    </div>
  );
}
