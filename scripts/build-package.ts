import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { fs, glob, path } from "zx";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DIST = path.join(ROOT, "dist");
const STAMP = path.join(DIST, ".inputs");
const INPUTS = [
  "{schemas,pipeline,site}/**",
  "scripts/{build-package,bundle-pipeline,bundle-single-file,list-licences}.ts",
  "package*.json",
  "tsconfig*.json",
];
const require = createRequire(import.meta.url);

/** Compiles the package into `dist`, unless `dist` was made from exactly the present sources. */
export async function buildPackage(options: { readonly force: boolean }): Promise<void> {
  const inputs = await digestOfInputs();
  if (!options.force && fs.existsSync(STAMP) && (await fs.readFile(STAMP, "utf8")) === inputs) return;
  await fs.remove(DIST);
  await (await import("./bundle-pipeline.ts")).bundlePipeline(ROOT);
  runTool("astro", "astro", ["build", "--root", "site"]);
  await (await import("./bundle-single-file.ts")).bundleSingleFile();
  await fs.chmod(path.join(DIST, "pipeline/cli/bin.js"), 0o755);
  await fs.writeFile(STAMP, inputs);
}

async function digestOfInputs(): Promise<string> {
  const hash = createHash("sha256");
  for (const file of (await glob(INPUTS, { cwd: ROOT, ignore: ["**/node_modules"] })).toSorted()) {
    hash.update(`${file}\0`).update(await fs.readFile(path.join(ROOT, file)));
  }
  return hash.digest("hex");
}

/** Without a shell, which Windows lacks. Output goes to standard error, because `npm pack` prints its result on the other. */
function runTool(name: string, command: string, args: readonly string[]): void {
  const manifest: { bin: Record<string, string> } = require(`${name}/package.json`);
  const { status } = spawnSync(process.execPath, [path.join(folderOf(name), manifest.bin[command] ?? ""), ...args], {
    cwd: ROOT,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NODE_ENV: "production", ASTRO_TELEMETRY_DISABLED: "1" },
  });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed.`);
}

function folderOf(name: string): string {
  return path.dirname(require.resolve(`${name}/package.json`));
}
