/** `api` for `GET /api/orders`, `GET {}/api/orders` and `GET //localhost:5001/api/orders`. */
export function firstSegment(name: string): string {
  return /^\S+ (?:\/\/[^/]*|\{\})?\/([^/]*)/.exec(name)?.[1]?.toLowerCase() ?? "";
}
