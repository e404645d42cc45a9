import { type At, packPosition } from "../../../../schemas/csharp-facts.ts";

export function locateOffsets(text: string): (offset: number) => At {
  const starts = [0];
  for (let index = text.indexOf("\n"); index >= 0; index = text.indexOf("\n", index + 1)) starts.push(index + 1);
  return (offset) => {
    const line = lastAtOrBefore(starts, offset);
    return packPosition(line + 1, offset - (starts[line] ?? 0) + 1);
  };
}

/** The index of the last of some ascending numbers that does not exceed `value`. */
export function lastAtOrBefore(sorted: readonly number[], value: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
