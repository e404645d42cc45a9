import type { Hop, PathAnswer } from "../../schemas/answers/cross-stack-path.ts";
import { LANES } from "../graph/lane.ts";
import { counted, doubt, LANE_NAMES, number, via, where } from "./phrases.ts";
import { printable } from "./printable.ts";

/** The page's paths as one flowchart, with a box for each lane. */
export function pathsMermaid(answer: PathAnswer): string {
  const nodes = new Map<string, { key: string; hop: Hop }>();
  const links = new Set<string>();
  for (const { hops } of answer.paths) {
    let before: string | undefined;
    for (const hop of hops) {
      const node = nodes.get(hop.id) ?? { key: `n${nodes.size + 1}`, hop };
      nodes.set(hop.id, node);
      if (before) links.add(`  ${before} ${arrow(hop)} ${node.key}`);
      before = node.key;
    }
  }
  const lanes = LANES.flatMap((lane) => {
    const boxes = [...nodes.values()]
      .filter(({ hop }) => hop.lane === lane)
      .map(({ key, hop }) => `    ${key}[${label([hop.name, where(hop)])}]`);
    return boxes.length > 0 ? [`  subgraph lane_${lane}["${LANE_NAMES[lane]}"]`, ...boxes, "  end"] : [];
  });
  const notes = caveats(answer);
  return [
    "flowchart LR",
    `  %% Snapshot ${answer.snapshot.slice(0, 12)}`,
    ...lanes,
    ...links,
    ...(notes.length > 0 ? [`  note[${label(notes)}]`] : []),
  ].join("\n");
}

function arrow({ relations, confidence, at }: Hop): string {
  const access = relations.filter((relation) => relation === "reads" || relation === "writes");
  const words = [access.join(", "), via(at?.via ?? []), doubt(confidence)].filter(Boolean);
  return `${confidence === "exact" ? "-->" : "-.->"}${words.length > 0 ? `|${label(words)}|` : ""}`;
}

/** A diagram travels without its command, so it says itself what it leaves out. */
function caveats({ paths, total, capped, totalGaps, degraded, staleRepos }: PathAnswer): string[] {
  const all = `${capped ? "more than " : ""}${counted(total, "path")}`;
  return [
    total === 0 && "No path was found.",
    (paths.length < total || capped) && `Shows ${number(paths.length)} of ${all}.`,
    totalGaps > 0 && `${counted(totalGaps, "gap")} could change this answer.`,
    degraded && "The snapshot is degraded.",
    staleRepos.length > 0 && "The snapshot is stale.",
  ].filter((note) => typeof note === "string");
}

// Quotes alone are not enough: within them Mermaid reads HTML, Markdown, directives, icons and maths. So all but plain
// characters become entity codes, and so do the plain ones that begin emphasis, a list, a link or a `direction` statement.
const NOT_PLAIN =
  /[^\p{L}\p{N} /.,_{}()-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[^\p{L}/]|(?<=www)\.|(?<=direction) /giu;

/** `$$` begins maths, `\n` a line and `:fa-` an icon even when written as codes, so a space of no width goes between. */
const PAIRS = /\$(?=\$)|\\(?=n)|:(?=fa-)/g;

export function label(lines: readonly string[]): string {
  const plain = lines.map((line) =>
    printable(line)
      .replace(PAIRS, "$&\u200b")
      .replace(NOT_PLAIN, (found) => `#${found.codePointAt(0)};`),
  );
  return `"${plain.join("<br>")}"`;
}
