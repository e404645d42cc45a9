import type { Command } from "commander";
import { listReferences, type Reference } from "../query/list-references.ts";
import { missingFrom } from "../query/missing-from.ts";
import { printable, printableJson } from "../report/printable.ts";
import { staleText } from "../report/stale-text.ts";
import { openHost } from "./open-host.ts";
import { print } from "./print.ts";

const CHUNK_CHARACTERS = 1 << 16;

export function addExportCommands(program: Command): void {
  const example = "\nExample:\n  throughline export references > references.jsonl";
  program
    .command("export")
    .description("Print the snapshot in a form for other tools.")
    .addHelpText("after", example)
    .command("references")
    .description("Print one JSON line for each exact or inferred use of a name, with the declaration that it binds to.")
    .option("--out <dir>", "The folder that the build wrote to.", "output")
    .addHelpText("after", example)
    .action(async ({ out }: { out: string }) => {
      const { snapshot } = await openHost(out);
      for (const missing of missingFrom(snapshot)) process.stderr.write(`Degraded. ${printable(missing)}\n`);
      for (const repo of snapshot.staleRepos?.() ?? []) process.stderr.write(`Stale. ${printable(staleText(repo))}\n`);
      await print(chunksOf(await listReferences(snapshot)));
    });
}

function* chunksOf(references: Iterable<Reference>): Generator<string> {
  let chunk = "";
  for (const reference of references) {
    chunk += `${printableJson(reference)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
