import type { VNode } from "preact";
import type { AddressOf } from "../app/address.ts";
import { hrefOf } from "../app/address.ts";
import { number } from "../parts/words.ts";
import type { WalkTree } from "./walk-tree.ts";

const SHOWN = 24;

/** Where a walk ends up, so that nobody has to scroll for it. Each keeps only the paths that lead to it. */
export function FarEnds({ address, stops }: { address: AddressOf<"node">; stops: WalkTree["stops"] }): VNode | null {
  const up = address.view === "up";
  const ends = stops.filter(({ kind }) => kind === (up ? "screen" : "table"));
  if (ends.length < 2) return null;
  return (
    <nav class="ends" data-lane={up ? "screen" : "table"} aria-label={up ? "Screens that reach it" : "Tables reached"}>
      <span class="muted">{up ? "Reached from" : "Reaches"}</span>
      {ends.slice(0, SHOWN).map(({ id, name, confidence }) => (
        <a href={hrefOf({ ...address, via: id === address.via ? undefined : id })} aria-current={id === address.via}>
          {name}
          {confidence === "possible" && " (possible)"}
        </a>
      ))}
      {ends.length > SHOWN && <span class="muted">and {number(ends.length - SHOWN)} more</span>}
    </nav>
  );
}
