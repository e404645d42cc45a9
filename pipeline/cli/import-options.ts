import { type Command, Option } from "commander";
import type { ImportKind } from "../../schemas/imports.ts";

export type ImportFlags = { readonly [Kind in ImportKind]?: readonly string[] };

const FORMATS: Readonly<Record<ImportKind, string>> = {
  graphify: "a Graphify graph.json",
  scip: "a SCIP index",
  openapi: "an OpenAPI document",
  logs: "a log file",
};

export function refreshOption(): Option {
  return new Option("--refresh-graphify", "first run the installed graphify, to update each Graphify import");
}

export function addImportOptions(command: Command): Command {
  for (const [kind, format] of Object.entries(FORMATS)) {
    const option = new Option(`--${kind} <[repo=]file>`, `import ${format}; may be repeated`);
    command.addOption(option.argParser((text, earlier: readonly string[] | undefined) => [...(earlier ?? []), text]));
  }
  return command;
}
