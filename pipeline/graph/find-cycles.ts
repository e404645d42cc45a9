/** One cycle for each set of nodes that all reach each other: the shortest through the earliest of them in `nodes`. */
export function findCycles<Node>(nodes: readonly Node[], next: (node: Node) => readonly Node[]): Node[][] {
  const tangles = tanglesOf(nodes, next);
  const done = new Set<Node | undefined>();
  return nodes.flatMap((start) => {
    const tangle = tangles.get(start);
    if (done.has(tangle)) return [];
    done.add(tangle);
    const paths = new Map([[start, [start]]]);
    for (const [node, path] of paths) {
      for (const other of next(node)) {
        if (other === start) return [path];
        if (tangles.get(other) === tangle && !paths.has(other)) paths.set(other, [...path, other]);
      }
    }
    return [];
  });
}

/** Kosaraju's two passes, without recursion. Each node is given one member of its strongly connected set. */
function tanglesOf<Node>(nodes: readonly Node[], next: (node: Node) => readonly Node[]): Map<Node, Node> {
  const before = new Map<Node, Node[]>();
  const finished: Node[] = [];
  const seen = new Set<Node>();
  const stack = nodes.map((node) => ({ node, isLeaving: false }));
  for (let step = stack.pop(); step; step = stack.pop()) {
    const { node, isLeaving } = step;
    if (isLeaving) finished.push(node);
    if (seen.has(node)) continue;
    seen.add(node);
    stack.push({ node, isLeaving: true });
    for (const other of next(node)) {
      if (!before.get(other)?.push(node)) before.set(other, [node]);
      stack.push({ node: other, isLeaving: false });
    }
  }
  const tangles = new Map<Node, Node>();
  for (const leader of finished.toReversed()) {
    const queue = [leader];
    for (const node of queue) {
      if (tangles.has(node)) continue;
      tangles.set(node, leader);
      for (const other of before.get(node) ?? []) queue.push(other);
    }
  }
  return tangles;
}
