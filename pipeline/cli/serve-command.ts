import type { Command } from "commander";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SITE_DATA } from "../../schemas/site.ts";
import { UserError } from "../../schemas/user-error.ts";
import { startStaticServer } from "./static-server.ts";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Serve the site of the last build, to this machine only.")
    .option("--out <dir>", "the folder that the build wrote to", "output")
    .option("--port <number>", "the port to listen on; 0 takes any free one", "4180")
    .addHelpText("after", "\nExample:\n  throughline serve --out output --port 8080")
    .action(async (options: { out: string; port: string }) => serve(options.out, parsePort(options.port)));
}

async function serve(out: string, port: number): Promise<void> {
  const site = join(out, "site");
  if (!existsSync(join(site, SITE_DATA))) {
    throw existsSync(join(out, "latest.json"))
      ? new UserError(`${out} has a snapshot but no site.`, "Run `throughline build` without `--graph-only`.")
      : new UserError(
          `There is no snapshot in ${out} yet.`,
          "Run `throughline build DIR...` first, or name the folder that it wrote to with `--out`.",
        );
  }
  const { url } = await startStaticServer(site, port).catch((error: unknown) => {
    const code = error instanceof Error && "code" in error ? error.code : undefined;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    throw new UserError(
      code === "EADDRINUSE" ? `Port ${port} is in use.` : `This user may not listen on port ${port}.`,
      "Choose another with `--port`; `--port 0` takes any free one.",
    );
  });
  process.stdout.write(`Serving ${site} at ${url}\n`);
  process.stderr.write("Press Ctrl+C to stop.\n");
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 0xffff) return Number(text);
  throw new UserError(`"${text}" is not a port.`, "Give `--port` a whole number from 0 to 65535.");
}
