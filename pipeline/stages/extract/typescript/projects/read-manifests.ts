import { posix } from "node:path";
import { z } from "zod";
import type { EstateTree } from "./estate-tree.ts";

export interface Manifest {
  /** `repo/folder` */
  readonly folder: string;
  readonly name: string | undefined;
  /** What `source`, `module`, `main` and `types` name. */
  readonly mains: readonly string[];
  readonly exports: unknown;
  readonly imports: unknown;
  readonly bin: unknown;
  readonly commands: readonly string[];
  /** Of every kind, with the version or place that each asks for. */
  readonly dependencies: Readonly<Record<string, string>>;
}

const Text = z.string().optional().catch(undefined);
const Texts = z.record(z.string(), z.string().catch("")).catch({});
const PackageJson = z.object({
  name: Text,
  source: Text,
  module: Text,
  main: Text,
  types: Text,
  typings: Text,
  exports: z.unknown().optional(),
  imports: z.unknown().optional(),
  bin: z.unknown().optional(),
  scripts: Texts,
  dependencies: Texts,
  devDependencies: Texts,
  peerDependencies: Texts,
  optionalDependencies: Texts,
});

export function readManifests(tree: EstateTree): Manifest[] {
  return tree.jsonFiles.flatMap((key) => {
    const json = posix.basename(key) === "package.json" ? tree.json(key, PackageJson) : undefined;
    if (!json) return [];
    return {
      folder: posix.dirname(key),
      name: json.name,
      mains: [json.source, json.module, json.main, json.types, json.typings].flatMap((path) => path ?? []),
      exports: json.exports,
      imports: json.imports,
      bin: json.bin,
      commands: Object.values(json.scripts),
      dependencies: {
        ...json.optionalDependencies,
        ...json.peerDependencies,
        ...json.devDependencies,
        ...json.dependencies,
      },
    };
  });
}
