import type { Command } from "commander";
import { addGraphCommands } from "./export/graph-commands.ts";
import { addQdrantCommand } from "./export/qdrant-command.ts";
import { addReferencesCommand } from "./export/references-command.ts";

export function addExportCommands(program: Command): void {
  const group = program
    .command("export")
    .description("Give the snapshot to other tools.")
    .addHelpText("after", "\nExample:\n  throughline export gexf --file estate.gexf");
  addGraphCommands(group);
  addReferencesCommand(group);
  addQdrantCommand(group);
}
