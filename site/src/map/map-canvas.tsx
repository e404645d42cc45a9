import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { DecodedMap } from "../../../pipeline/map/decode-map.ts";
import { Waiting } from "../parts/waiting.tsx";
import type { Failure } from "../worker/questions.ts";
import type { MapDrawing } from "./draw-map.ts";
import type { Colouring } from "./map-colours.ts";
import { mapScene } from "./map-scene.ts";

interface Props {
  readonly map: DecodedMap;
  readonly colouring: Colouring;
  readonly selected: number | null;
  readonly onPick: (node: number | null) => void;
}

const NO_WEBGL: Failure = {
  message: "The map needs WebGL, which this browser does not offer.",
  fix: "Search, the overview and every walk work without it.",
};

const KEYS = new Map<string, (drawing: MapDrawing) => void>([
  ["+", ({ zoom }) => zoom(2)],
  ["=", ({ zoom }) => zoom(2)],
  ["-", ({ zoom }) => zoom(0.5)],
  ["0", ({ fit }) => fit()],
  ["ArrowLeft", ({ pan }) => pan(-0.1, 0)],
  ["ArrowRight", ({ pan }) => pan(0.1, 0)],
  ["ArrowUp", ({ pan }) => pan(0, 0.1)],
  ["ArrowDown", ({ pan }) => pan(0, -0.1)],
]);

export function MapCanvas({ map, colouring, selected, onPick }: Props): VNode {
  const container = useRef<HTMLDivElement>(null);
  const pick = useRef(onPick);
  const [drawing, setDrawing] = useState<MapDrawing>();
  const [failure, setFailure] = useState(() => (hasWebGl() ? undefined : NO_WEBGL));
  const dark = useDarkScheme();
  pick.current = onPick;

  useEffect(() => {
    const element = container.current;
    let drawn: MapDrawing | undefined;
    let wanted = true;
    // Sigma is loaded here, so that no other page pays for it or depends on WebGL.
    async function draw(on: HTMLElement): Promise<void> {
      const [{ drawMap }] = await Promise.all([import("./draw-map.ts"), document.fonts.ready]);
      if (!wanted) return;
      drawn = drawMap(on, mapScene(map, colouring, getComputedStyle(on)), (node) => pick.current(node));
      setDrawing(drawn);
    }
    if (element)
      draw(element).catch((error: unknown) => setFailure({ message: String(error), fix: "Reload the page." }));
    return () => {
      wanted = false;
      drawn?.destroy();
      setDrawing(undefined);
    };
  }, [map, colouring, dark]);

  useEffect(() => drawing?.select(selected), [drawing, selected]);

  function onKeyDown(event: KeyboardEvent): void {
    const action = KEYS.get(event.key);
    if (event.key === "Escape") onPick(null);
    if (!action || !drawing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(drawing);
  }

  if (failure) return <Waiting failure={failure} />;
  return (
    <div class="stage">
      <div
        ref={container}
        class="canvas"
        role="application"
        aria-label="Map. Arrow keys move it, plus and minus zoom, and the search box selects."
        aria-busy={!drawing}
        tabIndex={0}
        onKeyDown={onKeyDown}
      />
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => drawing?.zoom(2)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => drawing?.zoom(0.5)}>
          −
        </button>
        <button type="button" onClick={() => drawing?.fit()}>
          Fit
        </button>
      </div>
    </div>
  );
}

function hasWebGl(): boolean {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

function useDarkScheme(): boolean {
  const [query] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [dark, setDark] = useState(query.matches);
  useEffect(() => {
    const follow = (): void => setDark(query.matches);
    query.addEventListener("change", follow);
    return () => query.removeEventListener("change", follow);
  }, [query]);
  return dark;
}
