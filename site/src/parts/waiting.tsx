import type { VNode } from "preact";
import type { Failure } from "../worker/questions.ts";
import { NodeList } from "./node-summary.tsx";

/** Stands in for a view until its answer comes, or says why none will. */
export function Waiting({ failure }: { failure: Failure | undefined }): VNode {
  if (!failure) {
    return (
      <p class="notice waiting" role="status">
        Reading the snapshot…
      </p>
    );
  }
  return (
    <div class="notice" role="alert">
      <h2>{failure.message}</h2>
      <p>{failure.fix}</p>
      {!!failure.candidates?.length && (
        <div class="panel">
          <NodeList nodes={failure.candidates} />
        </div>
      )}
    </div>
  );
}
