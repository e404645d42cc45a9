type Direction = "up" | "down";

/** Neither flag means both directions. */
export function isAsked(flags: Readonly<Record<Direction, boolean>>, direction: Direction): boolean {
  return flags[direction] || flags.up === flags.down;
}
