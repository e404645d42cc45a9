import { DirectedGraph } from "graphology";
import { Sigma } from "sigma";
import type { Scene } from "./map-scene.ts";
import type { Selection, Sheet } from "./paint-map.ts";
import { dotScale, paintCommunities, paintLinks, paintNames, paintSelection } from "./paint-map.ts";

export interface MapDrawing {
  /** Marks a node and its neighbours, and brings them into view. */
  readonly select: (node: number | null) => void;
  readonly zoom: (factor: number) => void;
  /** By shares of the view. */
  readonly pan: (across: number, up: number) => void;
  readonly fit: () => void;
  readonly destroy: () => void;
}

/** The closest zoom, in pixels to a map unit. */
const CLOSEST = 60;

export function drawMap(container: HTMLElement, scene: Scene, onPick: (node: number | null) => void): MapDrawing {
  const { nodes, edges, meta } = scene.map;
  const sigma = createSigma(container, scene);
  const camera = sigma.getCamera();
  const motion = { duration: matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 350 };
  const scaleAtFit = (): number => sigma.getGraphToViewportRatio() * camera.ratio;
  const under = sigma.createCanvas("communities", { beforeLayer: "edges" });
  const over = sigma.createCanvas("names", { afterLayer: "labels" });
  let selection: Selection | null = null;

  sigma.on("afterRender", () => {
    const ground = blankSheet(sigma, under);
    paintCommunities(ground, scene);
    paintLinks(ground, scene);
    if (selection) paintSelection(blankSheet(sigma, over), scene, selection);
    else paintNames(blankSheet(sigma, over), scene);
  });
  sigma.on("clickNode", ({ node }) => onPick(Number(node)));
  sigma.on("clickStage", ({ event }) => {
    if (selection) return onPick(null);
    const { x, y } = sigma.viewportToGraph(event);
    const hit = meta.communities.find((disc) => Math.hypot(disc.x - x, disc.y - y) < disc.radius);
    if (hit) frame(hit, hit.radius);
  });
  sigma.on("enterNode", () => container.classList.add("pointing"));
  sigma.on("leaveNode", () => container.classList.remove("pointing"));
  // The dots come last, so that they are drawn once.
  sigma.setGraph(dotsOf(scene));

  function frame(centre: { x: number; y: number }, reach: number): void {
    const { width, height } = sigma.getDimensions();
    const ratio = (scaleAtFit() * reach) / (0.42 * Math.min(width, height));
    void camera.animate({ ...sigma.viewportToFramedGraph(sigma.graphToViewport(centre)), ratio }, motion);
  }

  function select(node: number | null): void {
    if (node === (selection?.node ?? null)) return;
    selection = node === null ? null : { node, neighbours: neighboursOf(node) };
    sigma.scheduleRender();
    if (!selection) return;
    const xs = [selection.node, ...selection.neighbours].map((other) => nodes.x[other]!).toSorted((a, b) => a - b);
    const ys = [selection.node, ...selection.neighbours].map((other) => nodes.y[other]!).toSorted((a, b) => a - b);
    const reach = Math.max(30, xs.at(-1)! - xs[0]!, ys.at(-1)! - ys[0]!) / 2;
    frame({ x: (xs[0]! + xs.at(-1)!) / 2, y: (ys[0]! + ys.at(-1)!) / 2 }, reach);
  }

  function neighboursOf(node: number): number[] {
    const found = new Set<number>();
    edges.source.forEach((source, edge) => {
      if (source === node) found.add(edges.target[edge]!);
      else if (edges.target[edge] === node) found.add(source);
    });
    return [...found];
  }

  return {
    select,
    zoom: (factor) => void camera.animate({ ratio: camera.ratio / factor }, motion),
    pan: (across, up) => void camera.setState({ x: camera.x + across * camera.ratio, y: camera.y + up * camera.ratio }),
    fit: () => void camera.animatedReset(motion),
    destroy: () => sigma.kill(),
  };
}

function dotsOf(scene: Scene): DirectedGraph {
  const { nodes, labels } = scene.map;
  const graph = new DirectedGraph();
  labels.forEach((label, node) => {
    graph.addNode(node, {
      label,
      x: nodes.x[node],
      y: nodes.y[node],
      size: scene.radiusOf(node),
      color: scene.colourOf(node),
    });
  });
  return graph;
}

function createSigma(container: HTMLElement, scene: Scene): Sigma {
  const { minX, minY, maxX, maxY } = scene.map.meta.bounds;
  const fitted = Math.min(container.clientWidth / (maxX - minX), container.clientHeight / (maxY - minY));
  return new Sigma(new DirectedGraph(), container, {
    itemSizesReference: "positions",
    zoomToSizeRatioFunction: (ratio) => fitted / dotScale(fitted / ratio) || ratio,
    enableCameraRotation: false,
    allowInvalidContainer: true,
    maxCameraRatio: 2,
    stagePadding: 28,
    minCameraRatio: Math.min(0.5, fitted / CLOSEST || 1),
    // Sigma's own labels would run into each other and into the communities' names.
    renderLabels: false,
    defaultDrawNodeHover(pen, { x, y, size, label }): void {
      pen.font = `600 12px ${scene.theme.font}`;
      const width = pen.measureText(label ?? "").width + 14;
      pen.beginPath();
      pen.roundRect(x - width / 2, y - size - 27, width, 22, 5);
      pen.fillStyle = scene.theme.ink;
      pen.fill();
      pen.fillStyle = scene.theme.paper;
      pen.textAlign = "center";
      pen.fillText(label ?? "", x, y - size - 12);
    },
  }).setCustomBBox({ x: [minX, maxX], y: [minY, maxY] });
}

function blankSheet(sigma: Sigma, canvas: HTMLCanvasElement): Sheet {
  const { width, height } = sigma.getDimensions();
  // Setting the size also clears it.
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d")!;
  pen.scale(devicePixelRatio, devicePixelRatio);
  return {
    pen,
    width,
    height,
    scale: sigma.getGraphToViewportRatio(),
    project: (point) => sigma.graphToViewport(point),
  };
}
