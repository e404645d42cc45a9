const TUPLE_ARGUMENT = /([<,] ?)(\([\w .,<>?[\]]{5,400}\))(?=\??(?:\[\])?(?:, ?[\w.]+)?>)/g;

/**
 * Blanks the names in `List<(int id, string name)>`, keeping every offset. With them, the grammar prefers to read two
 * comparisons around some declarations.
 */
export function hideElementNames(text: string): string {
  return text.replace(TUPLE_ARGUMENT, (_, before: string, tuple: string) => {
    return before + tuple.replace(/(?<=[\w>?\]] )\w+(?=[,)])/g, (name) => " ".repeat(name.length));
  });
}
