import type { Command } from "commander";
import { CONFIG_FILE } from "../../schemas/config.ts";
import { counted } from "../report/phrases.ts";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description(`Write ${CONFIG_FILE} from what the repositories hold. A build does not need one.`)
    .argument("[dirs...]", "one folder for each repository (default: the checkouts here, else .)")
    .option("--config <file>", "the file to write", CONFIG_FILE)
    .addHelpText("after", "\nExample:\n  throughline init ../web ../api ../database")
    .action(async (dirs: string[], { config }: { config: string }) => {
      const { writeConfig } = await import("./write-config.ts");
      const { names, importable } = await writeConfig(config, dirs);
      const flag = config === CONFIG_FILE ? "" : ` --config ${config}`;
      const hint =
        importable > 0 ? `It lists ${counted(importable, "file")} that you could import, as comments.\n` : "";
      process.stdout.write(`Wrote ${config} for ${names.join(", ")}.\n${hint}Next: throughline build${flag}\n`);
    });
}
