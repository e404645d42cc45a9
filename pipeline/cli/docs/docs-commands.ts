import type { Command } from "commander";
import { CONFIG_FILE } from "../../../schemas/config.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { commandName, DOCS_NAMES, DOCS_QUERIES, type DocsName, runDocsQuery } from "../../query/docs/docs-registry.ts";
import { UnknownDocument } from "../../query/docs/find-document.ts";
import { docsText } from "../../report/docs/docs-text.ts";
import { printableJson, printableLines } from "../../report/printable.ts";
import { print } from "../print.ts";
import { addQueryCommand } from "../query-command.ts";
import { addBenchmarkCommand } from "./benchmark-command.ts";
import { addCoverageCommand } from "./coverage-command.ts";
import { addDriftCommand } from "./drift-command.ts";
import { addInitCommand } from "./init-command.ts";
import { addValidateCommand } from "./validate-command.ts";
import { type DocsFlags, openDocs } from "./open-docs.ts";

interface Flags extends DocsFlags {
  readonly json?: true;
}

export function addDocsCommands(program: Command): void {
  const docs = program
    .command("docs")
    .summary("Find the specs that govern a file, and keep them true.")
    .description("Find the specs that govern a file, and keep them true. These commands need no build.")
    .addHelpText("after", "\nExample:\n  throughline docs resolve-path src/orders/total.ts");
  addInitCommand(docs);
  addValidateCommand(docs);
  for (const name of DOCS_NAMES) {
    const query = DOCS_QUERIES[name];
    const description = query.description.replace(/\bdocs_\w+/g, (tool) => `\`docs ${commandName(tool)}\``);
    const { command, inputOf } = addQueryCommand(docs, commandName(name), { ...query, description });
    command
      .option("--out <dir>", "read the repositories of the build in this folder, and not the current one")
      .option("--config <file>", `the configuration (default: ${CONFIG_FILE})`)
      .option("--json", "print the answer as JSON")
      .action(async () => answer(name, inputOf(), command.opts<Flags>()));
  }
  addCoverageCommand(docs);
  addDriftCommand(docs);
  addBenchmarkCommand(docs);
}

async function answer(name: DocsName, input: Record<string, unknown>, flags: Flags): Promise<void> {
  try {
    const result = await runDocsQuery(name, input, (await openDocs(flags)).host);
    await print([flags.json ? printableJson(result) : docsText(name, result), "\n"]);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const { message, fix } = error;
    if (flags.json && error instanceof UnknownDocument) {
      await print([printableJson({ error: "unknown_id", message, fix }), "\n"]);
    }
    throw new UserError(printableLines(message), printableLines(fix));
  }
}
