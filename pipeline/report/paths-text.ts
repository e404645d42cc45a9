import type { Hop, PathAnswer, StackPath } from "../../schemas/answers/cross-stack-path.ts";
import { laneOf, LANES } from "../graph/lane.ts";
import { SymbolKind } from "../../schemas/vocabulary.ts";
import { columns } from "./columns.ts";
import {
  aside,
  counted,
  doubt,
  headline,
  LANE_NAMES,
  number,
  phrase,
  section,
  via,
  where,
  type Spell,
} from "./phrases.ts";

export function pathsText({ anchors, to, total, stops, capped, start, paths }: PathAnswer, spell: Spell): string[] {
  const heading = [...anchors, ...to].map(headline);
  if (total === 0) {
    const sought = to.length > 0 ? "between them" : "to a screen, route, procedure or table";
    return [...heading, "", `No path ${sought} was found. \`trace\` also shows code that leads to none, and tests.`];
  }
  const passed = LANES.flatMap((lane) => SymbolKind.options.filter((kind) => laneOf(kind) === lane))
    .filter((kind) => Object.hasOwn(stops, kind))
    .map((kind) => counted(stops[kind] ?? 0, phrase(kind)))
    .join(", ");
  return [
    ...heading,
    "",
    `${counted(total, "path")}${passed && ` over ${passed}`}.`,
    ...(capped
      ? [`There are more combinations than these. Narrow them with ${spell("to")}, ${spell("up")} or ${spell("down")}.`]
      : []),
    ...paths.flatMap((path, index) => section(`${number(start + index + 1)}. ${title(path)}`, hopLines(path.hops))),
  ];
}

function title({ hops, access, confidence }: StackPath): string {
  const stops = hops.filter(({ kind }, index) => index === 0 || index === hops.length - 1 || laneOf(kind) !== "code");
  return stops.map(({ name }) => name).join(" -> ") + aside(...access, doubt(confidence));
}

/** As in a stack trace, each line is the one that takes the next step. */
function hopLines(hops: readonly Hop[]): string[] {
  return columns(
    hops.flatMap((hop, index) => {
      const next = hops[index + 1]?.at;
      const wrappers = via(next?.via ?? []);
      const access = hop.relations.filter((relation) => relation === "reads" || relation === "writes");
      const place = next?.repo === hop.repo && next.path === hop.path ? next : hop;
      return [
        [
          hop.lane === hops[index - 1]?.lane ? "" : LANE_NAMES[hop.lane],
          hop.name + aside(...access, doubt(hop.confidence)),
          where(place),
        ],
        ...(wrappers ? [["", `  ${wrappers}`]] : []),
      ];
    }),
  );
}
