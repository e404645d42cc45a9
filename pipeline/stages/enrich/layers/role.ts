import type { Layer } from "../../../../schemas/layer.ts";

export interface Role {
  readonly layer: Layer;
  readonly pattern: string | null;
}

export function role(layer: Layer, pattern: string | null = null): Role {
  return { layer, pattern };
}
