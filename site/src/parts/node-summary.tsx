import type { VNode } from "preact";
import { laneOf } from "../../../pipeline/graph/lane.ts";
import type { Node, Place } from "../../../schemas/answers/answer.ts";
import { nodeHref } from "../app/address.ts";
import { fileName, spaced } from "./words.ts";

/** Where room is short, the folders give way before the file and line. */
export function PlaceText({ place: { repo, path, line } }: { place: Place }): VNode {
  const file = fileName(path);
  return (
    <span class="place" title={`${repo}/${path}:${line}`}>
      <span>
        {repo}/{path.slice(0, -file.length)}
      </span>
      <span>
        {file}:{line}
      </span>
    </span>
  );
}

/** Lets a long name wrap between its parts. */
export function NameText({ name }: { name: string }): VNode {
  return <>{name.split(/(?<=[./_])/).flatMap((part) => [part, <wbr />])}</>;
}

export function NodeSummary({ node, note }: { node: Node; note?: string }): VNode {
  return (
    <span class="summary" data-lane={laneOf(node.kind)}>
      <span class="dot" />
      <span class="name">
        <NameText name={node.name} />
      </span>
      <span class="note">{note ?? `${node.test ? "test " : ""}${spaced(node.kind)}`}</span>
      <PlaceText place={node} />
    </span>
  );
}

interface ListProps<Item> {
  readonly nodes: readonly Item[];
  readonly noteOf?: (node: Item) => string;
}

export function NodeList<Item extends Node>({ nodes, noteOf }: ListProps<Item>): VNode {
  return (
    <ul class="rows">
      {nodes.map((node) => (
        <li>
          <a class="row" href={nodeHref(node.id)}>
            <NodeSummary node={node} note={noteOf?.(node)} />
          </a>
        </li>
      ))}
    </ul>
  );
}
