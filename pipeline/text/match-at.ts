/** What a sticky pattern matches at an offset, or an empty string. */
export function matchAt(text: string, pattern: RegExp, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.test(text) ? text.slice(offset, pattern.lastIndex) : "";
}
