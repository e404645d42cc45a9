export { type Layer, layerOf, LAYERS } from "../graph/layer.ts";
