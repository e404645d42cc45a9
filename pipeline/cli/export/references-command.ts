import type { Command } from "commander";
import { listReferences, type Reference } from "../../query/list-references.ts";
import { printableJson } from "../../report/printable.ts";
import { openWithCautions } from "./open-with-cautions.ts";
import { addExportOptions, writeExport, type ExportOptions } from "./write-export.ts";

export function addReferencesCommand(group: Command): void {
  addExportOptions(group.command("references"))
    .description("Print one JSON line for each exact or inferred use of a name, with the declaration that it binds to.")
    .addHelpText("after", "\nExample:\n  throughline export references > references.jsonl")
    .action(async ({ out, file }: ExportOptions) => {
      await writeExport(jsonLines(await listReferences(await openWithCautions(out))), file);
    });
}

function* jsonLines(references: Iterable<Reference>): Generator<string> {
  for (const reference of references) yield `${printableJson(reference)}\n`;
}
