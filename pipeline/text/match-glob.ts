const PIECES = /(?<=^|\/)\*\*\/|\*\*|\*|\?|[^*?]+/g;

export function hasWildcard(glob: string): boolean {
  return /[*?]/.test(glob);
}

/**
 * The globs of memo-bank and MSBuild: `*` and `?` stay inside a segment, `**` crosses them, and all else stands for itself,
 * brackets and braces too. No regular expression is made, since a pull request could have it backtrack for hours.
 */
export function matchGlob(glob: string): (path: string) => boolean {
  if (!hasWildcard(glob)) return (path) => path === glob;
  const pieces = glob.match(PIECES) ?? [];
  const [start = "", end = ""] = [pieces[0], pieces.at(-1)].map((it) => (it && !hasWildcard(it) ? it : ""));
  return (path) => {
    if (!path.startsWith(start) || !path.endsWith(end)) return false;
    let offsets = [0];
    for (const piece of pieces) {
      offsets = advance(piece, path, offsets);
      if (offsets.length === 0) return false;
    }
    return offsets.at(-1) === path.length;
  };
}

/** Where a piece can end, given where it can start; both ascending. */
function advance(piece: string, path: string, starts: readonly number[]): number[] {
  if (piece === "?") return starts.filter((at) => at < path.length && path[at] !== "/").map((at) => at + 1);
  if (!piece.startsWith("*")) return starts.filter((at) => path.startsWith(piece, at)).map((at) => at + piece.length);
  const ends: number[] = [];
  let next = 0;
  let open = false;
  for (let at = starts[0] ?? 0; at <= path.length; at++) {
    const isStart = starts[next] === at;
    if (isStart) next++;
    open ||= isStart;
    if (piece === "**/" ? isStart || path[at - 1] === "/" : open) ends.push(at);
    if (piece === "*" && path[at] === "/") open = false;
  }
  return ends;
}
