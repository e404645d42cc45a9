import { printable } from "./printable.ts";

/** A longer cell pushes its own row out, and leaves the others alone. */
const WIDEST = 60;

/** Aligns rows of cells, and leaves out a column that is empty throughout. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [index, { length }] of row.entries()) {
      widths[index] = Math.max(widths[index] ?? 0, length > WIDEST ? 1 : length);
    }
  }
  return cells.map((row) =>
    row
      .flatMap((text, index) => (widths[index] ? [text.padEnd(widths[index])] : []))
      .join("  ")
      .trimEnd(),
  );
}
