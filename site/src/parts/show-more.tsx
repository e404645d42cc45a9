import type { VNode } from "preact";
import { number } from "./words.ts";

interface Props {
  readonly shown: number;
  readonly total: number;
  readonly onMore: (limit: number) => void;
}

export function ShowMore({ shown, total, onMore }: Props): VNode | null {
  if (shown >= total) return null;
  return (
    <button type="button" class="show-more" onClick={() => onMore(shown * 3)}>
      Show more
      <span class="muted">
        {number(shown)} of {number(total)}
      </span>
    </button>
  );
}
