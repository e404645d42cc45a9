import { cell } from "./cell.ts";

/** The rows that hold a key, in ascending order. */
export type Adjacency = (key: number) => Int32Array;

/** Indexes a column of row numbers below `keyCount`, such as each edge's source or each symbol's parent. */
export function adjacency(keys: ArrayLike<number | null>, keyCount: number): Adjacency {
  const starts = new Int32Array(keyCount + 1);
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row] ?? -1;
    if (key >= 0) starts[key + 1] = (starts[key + 1] ?? 0) + 1;
  }
  for (let key = 0; key < keyCount; key++) starts[key + 1] = (starts[key + 1] ?? 0) + (starts[key] ?? 0);

  const rows = new Int32Array(cell(starts, keyCount));
  const next = starts.slice();
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row] ?? -1;
    if (key < 0) continue;
    const slot = next[key] ?? 0;
    rows[slot] = row;
    next[key] = slot + 1;
  }
  return (key) => rows.subarray(starts[key], starts[key + 1]);
}
