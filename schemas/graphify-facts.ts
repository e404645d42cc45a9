// What a Graphify graph says, whichever keys it says it with.
import type { Confidence } from "./vocabulary.ts";

interface Located {
  /** As written, so perhaps absolute; empty where none is given. */
  readonly path: string;
  readonly line: number | null;
}

export interface GraphifyNode extends Located {
  readonly id: string;
  /** Empty for a node that exists only as the end of a link. */
  readonly label: string;
  readonly type: "code" | "document" | "rationale" | "concept";
  /** Set in a graph of several repositories. */
  readonly repo: string;
}

export interface GraphifyLink extends Located {
  readonly source: string;
  readonly target: string;
  /** In snake_case. */
  readonly relation: string;
  readonly confidence: Confidence;
}

export interface GraphifyFacts {
  /** Null for an entry without an id. */
  readonly nodes: readonly (GraphifyNode | null)[];
  /** Null for an entry without both ends. */
  readonly links: readonly (GraphifyLink | null)[];
  readonly hyperedges: number;
}
