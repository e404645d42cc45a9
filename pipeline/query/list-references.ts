import { cell } from "../graph/cell.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

export interface Reference {
  readonly repo: string;
  readonly from: string;
  readonly line: number;
  readonly toRepo: string;
  readonly to: string;
  readonly toLine: number;
  readonly name: string;
}

/** Every exact or inferred use of a name, made one at a time from the columns. */
export async function listReferences(snapshot: Snapshot): Promise<Iterable<Reference>> {
  const [files, symbols, edges, evidence] = await Promise.all([
    snapshot.columns("files", ["repo", "path"]),
    snapshot.columns("symbols", ["kind", "short_name", "file", "line"]),
    snapshot.columns("edges", ["source", "target"]),
    snapshot.columns("evidence", ["edge", "file", "line", "col", "confidence", "is_use"]),
  ]);

  function* references(): Generator<Reference> {
    // An inline handler belongs to each of its routes, but a name in it is one use.
    const inHandlers = new Set<string>();
    for (let row = 0; row < evidence.edge.length; row++) {
      if (!evidence.is_use[row] || evidence.confidence[row] === "possible") continue;
      const edge = cell(evidence.edge, row);
      const target = cell(edges.target, edge);
      const from = cell(evidence.file, row);
      const holder = symbols.kind[cell(edges.source, edge)];
      if (holder === "route" || holder === "screen") {
        const use = [from, evidence.line[row], evidence.col[row], target].join();
        if (inHandlers.has(use)) continue;
        inHandlers.add(use);
      }
      const to = cell(symbols.file, target);
      yield {
        repo: cell(files.repo, from),
        from: cell(files.path, from),
        line: cell(evidence.line, row),
        toRepo: cell(files.repo, to),
        to: cell(files.path, to),
        toLine: cell(symbols.line, target),
        name: cell(symbols.short_name, target),
      };
    }
  }
  return references();
}
