import { groupBy } from "../../../../graph/multimap.ts";
import { baseName } from "../../../../text/base-name.ts";
import { compareText } from "../../../../text/compare-text.ts";

/** Takes `strip` off the front of a path, and puts `add` there. Each is empty or ends in a slash. */
interface Shift {
  readonly strip: string;
  readonly add: string;
}

/** Of a name as common as `__init__.py`, a few say as much as all. */
const MOST_NAMESAKES = 20;
const ABSOLUTE = /^(?:[a-z]:)?\/+(?:(?:home|users)\/[^/]+\/)?/i;

const normalise = (path: string): string =>
  path
    .normalize("NFC")
    .replaceAll("\\", "/")
    .replaceAll(/(?<=^|\/)\.\//g, "")
    .replaceAll(/\/+/g, "/");

/**
 * Graphify writes paths from wherever it was run, or absolute ones. This finds the one shift that puts most of them on
 * files of the repository. It gives undefined for a path that then lies outside.
 */
export function placePaths(
  written: readonly string[],
  present: readonly string[],
): (path: string) => string | undefined {
  const paths = [...new Set(written.map(normalise))];
  const known = new Map(present.map((path) => [path.normalize("NFC"), path]));
  const shift = bestShift(paths, [...known.keys()]);
  const root = commonFolder(paths.filter((path) => ABSOLUTE.test(path)).map((path) => path.replace(ABSOLUTE, "")));
  function moved(path: string): string | undefined {
    if (known.has(path) && shift?.add === "" && !path.startsWith(shift.strip)) return path;
    if (shift && path.startsWith(shift.strip)) return shift.add + path.slice(shift.strip.length);
    if (!ABSOLUTE.test(path)) return path;
    const rest = path.replace(ABSOLUTE, "");
    return !shift && rest.startsWith(root) ? rest.slice(root.length) : undefined;
  }
  return (path) => {
    const placed = moved(normalise(path));
    if (!placed || /^[a-z]+:|(^|\/)(\.\.)?(\/|$)/i.test(placed)) return undefined;
    return known.get(placed) ?? placed;
  };
}

function bestShift(paths: readonly string[], present: readonly string[]): Shift | undefined {
  const byName = groupBy(present, baseName);
  const all = new Set(present);
  const shifts = paths.flatMap((path) =>
    (all.has(path) ? [path] : (byName.get(baseName(path)) ?? []))
      .slice(0, MOST_NAMESAKES)
      .map((file) => shiftBetween(path, file)),
  );
  const [best] = [...groupBy(shifts, ({ strip, add }) => `${strip}\n${add}`)].toSorted(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.length - b.length || compareText(a, b),
  );
  const [shift] = best?.[1] ?? [];
  if (!best || !shift) return undefined;
  // A file or two of the same name is chance, unless the paths fit as they are.
  const isWhole = shift.strip === "" && shift.add === "";
  return isWhole || best[1].length * 2 >= paths.length ? shift : undefined;
}

function shiftBetween(path: string, file: string): Shift {
  const [from, to] = [path.split("/"), file.split("/")];
  while (from.length > 0 && from.at(-1) === to.at(-1)) {
    from.pop();
    to.pop();
  }
  return { strip: from.map((part) => `${part}/`).join(""), add: to.map((part) => `${part}/`).join("") };
}

function commonFolder(paths: readonly string[]): string {
  const folders = (paths[0] ?? "").split("/").slice(0, -1);
  while (folders.length > 0 && !paths.every((path) => path.startsWith(`${folders.join("/")}/`))) folders.pop();
  return folders.map((folder) => `${folder}/`).join("");
}
