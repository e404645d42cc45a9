interface Shape {
  readonly verb: string;
  readonly segments: readonly string[];
}

/**
 * Whether one request can be meant by both: each is a route's name or a gap's, such as `GET /pets/{id}`. With
 * `underBase`, either may have a prefix that the other lacks, as a proxy or a base URL adds one.
 */
export function overlap(first: string, second: string, underBase: boolean): boolean {
  const [a, b] = [shapeOf(first), shapeOf(second)];
  if (a.verb !== b.verb && ![a, b].some(({ verb }) => verb === "any" || verb === "{}")) return false;
  if (!underBase) return fit(a.segments, b.segments);
  const endsIn = (long: Shape, short: Shape): boolean =>
    long.segments.some((_, start) => {
      const tail = long.segments.slice(start);
      return fit(tail, short.segments) && tail.some((it, at) => !isOpen(it) && it === short.segments[at]);
    });
  return fit(a.segments, b.segments) || endsIn(a, b) || endsIn(b, a);
}

function shapeOf(name: string): Shape {
  const [verb = "", ...rest] = name.toLowerCase().split(" ");
  const path = rest.join(" ").replace(/^(\/\/[^/]*|\{\})/, "");
  return { verb, segments: path.split("/").filter(Boolean) };
}

function fit(a: readonly string[], b: readonly string[]): boolean {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const [one, other] = [a[at], b[at]];
    if (one?.startsWith("{*") || other?.startsWith("{*")) return true;
    if (one === undefined || other === undefined) {
      if (!(one ?? other)?.endsWith("?}")) return false;
    } else if (one !== other && !isOpen(one) && !isOpen(other)) return false;
  }
  return true;
}

function isOpen(segment: string): boolean {
  return segment.includes("{");
}
