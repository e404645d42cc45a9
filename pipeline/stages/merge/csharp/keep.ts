/** As `filter`, but gives the list itself where all of it passes, which is the usual case. */
export function keep<Item>(items: readonly Item[], passes: (item: Item) => boolean): readonly Item[] {
  return items.every(passes) ? items : items.filter(passes);
}
