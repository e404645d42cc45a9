// What Sigma does not draw: the communities and links under its dots, and their names and the selection over them.
import type { Scene } from "./map-scene.ts";

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Sheet {
  readonly pen: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  /** Pixels to a map unit. */
  readonly scale: number;
  readonly project: (point: Point) => Point;
}

export interface Selection {
  readonly node: number;
  readonly neighbours: readonly number[];
}

/** The radius, in pixels, from which a dot is named. */
const LABELLED_FROM = 6.5;
/** In pixels to a map unit. */
const LINKED_FROM = 3.5;

/** Close up, dots grow more slowly than the map, which opens room for their names. */
export function dotScale(scale: number): number {
  return Math.min(scale, Math.sqrt(5 * scale));
}

export function paintCommunities({ pen, scale, project }: Sheet, { map, theme, bundles, tints }: Scene): void {
  const centres = map.meta.communities.map(project);
  pen.strokeStyle = theme.strand;
  pen.globalAlpha = 0.36;
  for (const { from, to, edges } of bundles) {
    pen.lineWidth = 0.8 + 4 * Math.sqrt(edges / Math.max(40, bundles[0]!.edges));
    bow(pen, centres[from]!, centres[to]!);
  }
  pen.lineWidth = 1;
  map.meta.communities.forEach(({ radius }, community) => {
    circle(pen, centres[community]!, radius * scale);
    pen.globalAlpha = 0.9;
    pen.fillStyle = theme.surface;
    pen.fill();
    pen.fillStyle = pen.strokeStyle = tints[community]!;
    // From afar the dots vanish, and the disc has to carry the colour.
    pen.globalAlpha = scale < LINKED_FROM ? 0.2 : 0.09;
    pen.fill();
    pen.globalAlpha = 0.45;
    pen.stroke();
  });
  pen.globalAlpha = 1;
}

/** Only close up, where they can be followed and few are in view. */
export function paintLinks({ pen, scale, project, width, height }: Sheet, { map, theme, inner }: Scene): void {
  if (scale < LINKED_FROM) return;
  const { nodes, edges } = map;
  // Projecting one point for each disc is much cheaper than one for each end. The map's y points up.
  pen.strokeStyle = theme.thread;
  pen.lineWidth = 0.8;
  map.meta.communities.forEach((disc, community) => {
    const { x, y } = project(disc);
    const reach = disc.radius * scale;
    if (x < -reach || x > width + reach || y < -reach || y > height + reach) return;
    const at = (node: number): [number, number] => [
      x + (nodes.x[node]! - disc.x) * scale,
      y - (nodes.y[node]! - disc.y) * scale,
    ];
    pen.globalAlpha = Math.min(1, (1.5 * disc.size) / inner[community]!.length);
    for (const edge of inner[community]!) {
      pen.beginPath();
      pen.moveTo(...at(edges.source[edge]!));
      pen.lineTo(...at(edges.target[edge]!));
      pen.stroke();
    }
  });
  pen.globalAlpha = 1;
}

export function paintNames(sheet: Sheet, scene: Scene): void {
  const write = labeller(sheet, scene, sheet.scale > 3 ? 5 : 12);
  for (const community of scene.prominent) {
    const { name, radius, ...centre } = scene.map.meta.communities[community]!;
    const { x, y } = sheet.project(centre);
    const reach = radius * sheet.scale;
    // Once the dots are large enough to look at, the name moves out of their way.
    if (reach > 9) write(name, { x, y: sheet.scale > 3 ? y - reach - 4 : y }, 620);
  }
  const { nodes, labels } = scene.map;
  for (const node of scene.notable) {
    const size = scene.radiusOf(node) * dotScale(sheet.scale);
    if (size < LABELLED_FROM) break;
    const { x, y } = sheet.project({ x: nodes.x[node]!, y: nodes.y[node]! });
    write(labels[node]!, { x, y: y + size + 8 }, 400);
  }
}

export function paintSelection(sheet: Sheet, scene: Scene, { node, neighbours }: Selection): void {
  const { pen, scale } = sheet;
  const { nodes, labels } = scene.map;
  const at = (other: number): Point => sheet.project({ x: nodes.x[other]!, y: nodes.y[other]! });
  const size = (other: number): number => Math.max(other === node ? 6 : 3, scene.radiusOf(other) * dotScale(scale));
  pen.globalAlpha = 0.66;
  pen.fillStyle = scene.theme.paper;
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.globalAlpha = neighbours.length > 60 ? 0.25 : 0.7;
  pen.strokeStyle = scene.theme.muted;
  pen.lineWidth = 1.2;
  for (const other of neighbours) bow(pen, at(node), at(other));
  pen.globalAlpha = 1;
  for (const other of [...neighbours, node]) {
    circle(pen, at(other), size(other));
    pen.fillStyle = scene.colourOf(other);
    pen.fill();
  }
  circle(pen, at(node), size(node) + 3);
  pen.strokeStyle = scene.theme.ink;
  pen.lineWidth = 2;
  pen.stroke();

  const write = labeller(sheet, scene, 2);
  for (const other of [node, ...neighbours]) {
    const { x, y } = at(other);
    const weight = other === node ? 650 : 450;
    if (!write(labels[other]!, { x, y: y - size(other) - 13 }, weight)) {
      write(labels[other]!, { x, y: y + size(other) + 11 }, weight);
    }
  }
}

function haloText(pen: CanvasRenderingContext2D, { theme }: Scene, text: string, { x, y }: Point): void {
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 4;
  pen.strokeStyle = theme.paper;
  pen.strokeText(text, x, y);
  pen.fillStyle = theme.ink;
  pen.fillText(text, x, y);
}

/** Writes labels first come, first served, and refuses one that would touch another. */
function labeller(sheet: Sheet, scene: Scene, margin: number): (text: string, at: Point, weight: number) => boolean {
  const taken: (Point & { half: number })[] = [];
  return (text, { x: wanted, y }, weight) => {
    if (wanted < 0 || wanted > sheet.width || y < 8 || y > sheet.height) return false;
    const shown = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    sheet.pen.font = `${weight} 12px ${scene.theme.font}`;
    const half = sheet.pen.measureText(shown).width / 2 + margin;
    const x = Math.max(half, Math.min(wanted, sheet.width - half));
    if (taken.some((box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < 14 + 2 * margin))
      return false;
    taken.push({ x, y, half });
    haloText(sheet.pen, scene, shown, { x, y });
    return true;
  };
}

function circle(pen: CanvasRenderingContext2D, { x, y }: Point, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function bow(pen: CanvasRenderingContext2D, from: Point, to: Point): void {
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.quadraticCurveTo(
    (from.x + to.x) / 2 + (to.y - from.y) / 8,
    (from.y + to.y) / 2 - (to.x - from.x) / 8,
    to.x,
    to.y,
  );
  pen.stroke();
}
