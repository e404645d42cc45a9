/** Repeats a declaration for each of some names, which take the place of `$`. */
export function spell(names: string, declaration: string): string {
  return names
    .split(/\s+/)
    .map((name) => declaration.replaceAll("$", name))
    .join("\n");
}
