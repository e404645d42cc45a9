/**
 * The targets of the key that fits a specifier best, with `*` filled in. `paths` in a tsconfig and `exports` in a
 * manifest share this rule: an exact key wins, then the longest text before the star.
 */
export function matchPattern(patterns: Readonly<Record<string, unknown>>, specifier: string): string[] {
  if (Object.hasOwn(patterns, specifier)) return textsIn(patterns[specifier]);
  const fits = Object.keys(patterns).flatMap((key) => {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || specifier.length < key.length - 1) return [];
    if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    return { key, prefix, star: specifier.slice(prefix.length, specifier.length - suffix.length) };
  });
  const best = fits.toSorted((a, b) => b.prefix.length - a.prefix.length)[0];
  return best ? textsIn(patterns[best.key]).map((target) => target.split("*").join(best.star)) : [];
}

/** Flattens fallback lists and conditions: every build of an entry comes from the same source. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
