import type { SymbolRow } from "../../../schemas/tables.ts";
import { laneOf, LANES } from "../../graph/lane.ts";
import type { Community } from "./find-communities.ts";
import type { Circle } from "./pack-circles.ts";

/** Turns the map about the origin so that, on the whole, it runs from screens on the left to tables on the right. */
export function faceRight(
  centres: readonly Circle[],
  communities: readonly Community[],
  nodes: readonly SymbolRow[],
): Circle[] {
  const marks = communities.flatMap(({ members }, community) =>
    members
      .map((node) => laneOf(nodes[node]!.kind))
      .filter((lane) => lane !== "code")
      .map((lane) => ({ centre: centres[community]!, depth: LANES.indexOf(lane) })),
  );
  const mean = marks.reduce((sum, { depth }) => sum + depth, 0) / marks.length;
  const lean = (axis: "x" | "y"): number =>
    marks.reduce((sum, { centre, depth }) => sum + centre[axis] * (depth - mean), 0);
  const angle = Math.atan2(lean("y"), lean("x"));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return centres.map(({ x, y, radius }) => ({ x: x * cos + y * sin, y: y * cos - x * sin, radius }));
}
