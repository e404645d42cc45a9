export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Circle extends Point {
  readonly radius: number;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The Nth point of a sunflower spiral, which fills the plane evenly outwards from the origin. */
export function sunflower(index: number, step: number): Point {
  const distance = step * Math.sqrt(index);
  return { x: distance * Math.cos(index * GOLDEN_ANGLE), y: distance * Math.sin(index * GOLDEN_ANGLE) };
}

/**
 * Gathers circles into a disc about the origin, of which they cover about the share `density`, with none overlapping.
 * Each keeps its bearing from the centre and its rank by distance, so that neighbours stay neighbours.
 */
export function packCircles(circles: readonly Circle[], density: number): Circle[] {
  const centreX = circles.reduce((sum, circle) => sum + circle.x, 0) / circles.length;
  const centreY = circles.reduce((sum, circle) => sum + circle.y, 0) / circles.length;
  const outwards = circles
    .map(({ x, y, radius }, index) => ({ index, radius, x: x - centreX, y: y - centreY }))
    .map((circle) => ({ ...circle, distance: Math.hypot(circle.x, circle.y) }))
    .toSorted((a, b) => a.distance - b.distance);

  const taken = occupancy(2 * circles.reduce((largest, circle) => Math.max(largest, circle.radius), 0));
  const packed = [...circles];
  let covered = 0;
  for (const { index, x, y, radius, distance } of outwards) {
    const scale = distance === 0 ? 0 : Math.sqrt(covered / density) / distance;
    covered += radius * radius;
    for (let attempt = 0; ; attempt++) {
      const nudge = sunflower(attempt, radius / 3);
      const circle = { x: x * scale + nudge.x, y: y * scale + nudge.y, radius };
      if (!taken.claim(circle)) continue;
      packed[index] = circle;
      break;
    }
  }
  return packed;
}

/** A grid whose cells are as wide as the largest circle, so that only adjoining cells can hold a collision. */
function occupancy(cell: number): { claim: (circle: Circle) => boolean } {
  const cells = new Map<number, Circle[]>();
  const keyOf = (column: number, row: number): number => column * 0x8000 + row;
  return {
    claim(circle: Circle): boolean {
      const column = Math.floor(circle.x / cell);
      const row = Math.floor(circle.y / cell);
      for (let across = -1; across <= 1; across++) {
        for (let down = -1; down <= 1; down++) {
          if (cells.get(keyOf(column + across, row + down))?.some((other) => overlap(circle, other))) return false;
        }
      }
      cells.set(keyOf(column, row), [...(cells.get(keyOf(column, row)) ?? []), circle]);
      return true;
    },
  };
}

function overlap(a: Circle, b: Circle): boolean {
  const across = a.x - b.x;
  const down = a.y - b.y;
  const reach = a.radius + b.radius;
  return across * across + down * down < reach * reach;
}
