import { DirectedGraph } from "graphology";
import { Sigma } from "sigma";
import type { Scene } from "./map-scene.ts";
import type { Selection, Sheet } from "./paint-map.ts";
import { haloText, paintCommunities, paintNames, paintSelection } from "./paint-map.ts";

export interface MapDrawing {
  /** Marks a node and its neighbours, and brings them into view. */
  readonly select: (node: number | null) => void;
  readonly zoom: (factor: number) => void;
  /** By shares of the view. */
  readonly pan: (across: number, up: number) => void;
  readonly fit: () => void;
  readonly destroy: () => void;
}

/** Pixels to a map unit, beyond which dots only grow. */
const CLOSEST = 60;
const MANY_EDGES = 10_000;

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
    paintCommunities(blankSheet(sigma, under), scene);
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
  sigma.setCustomBBox({ x: [meta.bounds.minX, meta.bounds.maxX], y: [meta.bounds.minY, meta.bounds.maxY] }).refresh();
  sigma.setSetting("minCameraRatio", Math.min(0.5, scaleAtFit() / CLOSEST));

  function frame(centre: { x: number; y: number }, reach: number): void {
    const { width, height } = sigma.getDimensions();
    const ratio = (scaleAtFit() * reach) / (0.42 * Math.min(width, height));
    void camera.animate({ ...sigma.viewportToFramedGraph(sigma.graphToViewport(centre)), ratio }, motion);
  }

  function select(node: number | null): void {
    selection = node === null ? null : { node, neighbours: neighboursOf(node) };
    sigma.setSetting("renderLabels", selection === null);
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

function createSigma(container: HTMLElement, scene: Scene): Sigma {
  const { nodes, edges, labels } = scene.map;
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
  edges.source.forEach((source, edge) => {
    const target = edges.target[edge]!;
    if (nodes.community[source] === nodes.community[target]) graph.addEdgeWithKey(edge, source, target, { size: 0.05 });
  });
  const drawLabel =
    (weight: number) =>
    (
      pen: CanvasRenderingContext2D,
      { x, y, size, label }: { x: number; y: number; size: number; label: string | null },
    ) => {
      pen.font = `${weight} 11.5px ${scene.theme.font}`;
      haloText(pen, scene, label ?? "", { x, y: y + size + 9 });
    };
  return new Sigma(graph, container, {
    itemSizesReference: "positions",
    zoomToSizeRatioFunction: (ratio) => ratio,
    enableCameraRotation: false,
    allowInvalidContainer: true,
    maxCameraRatio: 2,
    stagePadding: 28,
    hideEdgesOnMove: graph.size > MANY_EDGES,
    minEdgeThickness: 0.6,
    defaultEdgeColor: scene.theme.line,
    labelRenderedSizeThreshold: 8,
    labelGridCellSize: 170,
    labelDensity: 0.001,
    defaultDrawNodeLabel: drawLabel(400),
    defaultDrawNodeHover: drawLabel(650),
  });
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
