import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycles } from "../../pipeline/graph/find-cycles.ts";

test("each set of nodes that reach each other gives one real cycle, through its first node", () => {
  const nodes = [0, 1, 2, 3, 4, 5, 6];
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(6), fc.nat(6)), { maxLength: 14 }), (links) => {
      const next = (node: number) => links.filter(([from]) => from === node).map(([, to]) => to);
      const reaches = (from: number, to: number) => {
        const seen = new Set(next(from));
        for (const node of seen) for (const other of next(node)) seen.add(other);
        return seen.has(to);
      };
      const firsts = nodes.filter((a) => nodes.find((b) => reaches(a, b) && reaches(b, a)) === a);
      const cycles = findCycles(nodes, next);
      expect(cycles.map(([first]) => first)).toEqual(firsts);
      for (const cycle of cycles) {
        for (const [at, node] of cycle.entries()) expect(next(node)).toContain(cycle[(at + 1) % cycle.length]);
      }
    }),
    { seed: 1 },
  );
});
