// TypeScript cannot give a loaded value the types of a namespace, so compiler.d.ts does.
export { ts } from "./program/load-compiler.ts";
