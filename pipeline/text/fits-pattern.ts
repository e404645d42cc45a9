/** Whether a name consists of `parts` with anything between them, letter case aside. */
export function fitsPattern(name: string, parts: readonly string[]): boolean {
  const text = name.toLowerCase();
  const [first = "", ...rest] = parts.map((part) => part.toLowerCase());
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return text === first;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.slice(at).endsWith(last);
}
