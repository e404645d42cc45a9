import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { laneOf } from "../../../pipeline/graph/lane.ts";
import type { VectorBy } from "../../../schemas/vectors.ts";
import { useAnswer } from "../app/ask.ts";
import { NameText, PlaceText } from "../parts/node-summary.tsx";
import { ShowMore } from "../parts/show-more.tsx";

interface Props {
  readonly id: string;
  readonly hrefFor: (id: string) => string;
  readonly open?: boolean;
}

const FIRST = 5;
const SHARED = 3;

/** The symbols most like one. It asks only once it is open, since the vectors are a large download. */
export function SimilarList({ id, hrefFor, open = false }: Props): VNode {
  const [isOpen, setOpen] = useState(open);
  const [by, setBy] = useState<VectorBy>("design");
  const [limit, setLimit] = useState(FIRST);
  const { value, failure, pending } = useAnswer("similar", isOpen ? { anchor: id, by, limit } : undefined);
  return (
    <details
      class="detail-part similar"
      open={isOpen}
      aria-busy={pending}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <h3>Similar</h3>
      </summary>
      <div class="similar-by" role="group" aria-label="Compare">
        {(["design", "code"] as const).map((it) => (
          <button type="button" aria-pressed={it === by} onClick={() => setBy(it)}>
            By {it}
          </button>
        ))}
      </div>
      {pending && !value && <p class="empty">Reading the vectors…</p>}
      {failure && <p class="empty">{`${failure.message} ${failure.fix}`}</p>}
      {value?.notes.map((note) => (
        <p class="empty note" key={note}>
          {note}
        </p>
      ))}
      {value?.total === 0 && <p class="empty">Nothing else is like it.</p>}
      {!!value?.total && (
        <>
          <ul class="rows" aria-label="Similar symbols">
            {value.nodes.map((node) => (
              <li key={node.id}>
                <a class="row summary" data-lane={laneOf(node.kind)} href={hrefFor(node.id)}>
                  <span class="dot" />
                  <span class="name">
                    <NameText name={node.name} />
                  </span>
                  <span class="note" title="Similarity, from 0 to 1">
                    {node.score.toFixed(2)}
                  </span>
                  <PlaceText place={node} />
                  {node.shared.length > 0 && <span class="why">Shares {node.shared.slice(0, SHARED).join(", ")}</span>}
                </a>
              </li>
            ))}
          </ul>
          <ShowMore shown={value.nodes.length} total={value.total} onMore={setLimit} />
        </>
      )}
    </details>
  );
}
