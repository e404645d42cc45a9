import { copyFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "rolldown";
import { glob } from "zx";

/** What a process or a thread starts from. Each keeps its path, by which `entryModule` finds it. */
const ENTRIES = ["pipeline/cli/bin.ts", "pipeline/**/worker{,-entry}.ts"];

/** Node loads a module in about half a millisecond, and a build imports hundreds; so we ship a few large ones. */
export async function bundlePipeline(root: string): Promise<void> {
  const entries = (await glob(ENTRIES, { cwd: root })).toSorted();
  await build({
    cwd: root,
    input: Object.fromEntries(entries.map((path) => [path.replace(/\.ts$/, ""), `./${path}`])),
    platform: "node",
    // Every command loads zod, whose hundred modules are mostly unused. Other libraries stay installed packages.
    external: (id, _importer, isResolved) => !isResolved && !/^(\.|zod($|\/))/.test(id),
    transform: { target: "node20.19" },
    output: { dir: join(root, "dist"), format: "esm", chunkFileNames: "pipeline/chunks/[name]-[hash].js" },
  });
  const zod = dirname(createRequire(import.meta.url).resolve("zod/package.json"));
  await copyFile(join(zod, "LICENSE"), join(root, "dist/pipeline/chunks/zod.LICENSE"));
}
