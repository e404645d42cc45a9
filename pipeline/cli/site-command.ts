import type { Command } from "commander";
import { join, resolve } from "node:path";
import { PRIVATE_FILES } from "../../schemas/manifest.ts";
import { openHost } from "../host/open-host.ts";

interface SiteOptions {
  readonly out: string;
  readonly singleFile?: true;
}

export function addSiteCommand(program: Command): void {
  program
    .command("site")
    .description("Write the site again from the latest snapshot, as a folder or as one HTML file.")
    .option("--out <dir>", "the folder that the build wrote to", "output")
    .option("--single-file", "write throughline.html there, which opens from disk; at most 100 MB")
    .addHelpText("after", "\nExample:\n  throughline site --single-file")
    .action(site);
}

async function site({ out, singleFile }: SiteOptions): Promise<void> {
  const { withOutLock } = await import("../publish/with-out-lock.ts");
  const { writeSingleFile } = await import("../publish/write-single-file.ts");
  const { writeSite } = await import("../publish/write-site.ts");
  const outFolder = resolve(out);
  // The lock would make the folder, so a mistyped one is refused first.
  await openHost(out);
  const path = await withOutLock(outFolder, async () => {
    const { digest, manifest, bytes } = (await openHost(out)).snapshot;
    // Damage is better found here than by those who are sent the site.
    for (const file of Object.keys(manifest.files)) if (!PRIVATE_FILES.includes(file)) await bytes(file);
    if (manifest.stages.some(({ name, status }) => name === "layout" && status === "skipped")) {
      process.stderr.write("The snapshot was built with --graph-only, so the site has no map.\n");
    }
    if (singleFile) return writeSingleFile(outFolder, digest);
    await writeSite(outFolder, digest);
    return join(outFolder, "site");
  });
  process.stdout.write(`${path}\n`);
}
