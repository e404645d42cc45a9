import { Option, type Command } from "commander";
import { TraceInput } from "../../../schemas/answers/trace.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { AnchorError } from "../../query/anchor/anchor-error.ts";
import { checkInput } from "../../query/check-input.ts";
import { exportedGraph, type ExportedGraph } from "../../query/export/exported-graph.ts";
import { selectGraph, type Selection } from "../../query/export/select-graph.ts";
import type { TraceRequest } from "../../query/walk-trace.ts";
import { candidatesText } from "../../report/candidates-text.ts";
import { csvLines, type CsvOptions } from "../../report/export/csv-lines.ts";
import { gexfLines } from "../../report/export/gexf-lines.ts";
import { graphmlLines } from "../../report/export/graphml-lines.ts";
import { counted } from "../../report/phrases.ts";
import { printableLines } from "../../report/printable.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { addQueryCommand } from "../query-command.ts";
import { openWithCautions } from "./open-with-cautions.ts";
import { addExportOptions, writeExport, type ExportOptions } from "./write-export.ts";

const GraphInput = TraceInput.omit({ limit: true, cursor: true }).partial({ anchor: true });

const CANDIDATES = 20;

export function addGraphCommands(group: Command): void {
  addFormat(group, "graphml", "GraphML, for yEd and graph libraries", graphmlLines);
  addFormat(group, "gexf", "GEXF, for Gephi", gexfLines);
  const csv: Command = addFormat(group, "csv", "CSV, for a spreadsheet", (graph) =>
    csvLines(graph, csv.opts<CsvOptions>()),
  )
    .addOption(new Option("--table <table>", "what a row is").choices(["edges", "nodes"]).default("edges"))
    .option("--no-bom", "leave out the byte order mark, which Excel needs to read accents");
}

function addFormat(
  group: Command,
  name: string,
  purpose: string,
  linesOf: (graph: ExportedGraph) => Iterable<string>,
): Command {
  const { command, inputOf } = addQueryCommand(
    group,
    name,
    {
      description: `Write the graph or a trace as ${purpose}. With an anchor it holds the nodes and edges of \`trace\`.`,
      example: { anchor: "dbo.Order", up: true, file: `order.${name}` },
      input: GraphInput,
    },
    "anchor",
  );
  return addExportOptions(command).action(async () => {
    const { out, file } = command.opts<ExportOptions>();
    const request = traceRequest(`export ${name}`, inputOf());
    const snapshot = await openWithCautions(out);
    const selection = await select(snapshot, request);
    const gaps = selection.trace?.totalGaps ?? 0;
    if (gaps > 0) process.stderr.write(`${counted(gaps, "gap")} could change this trace. See \`throughline trace\`.\n`);
    await writeExport(linesOf(await exportedGraph(snapshot, selection)), file);
  });
}

function traceRequest(command: string, given: unknown): TraceRequest | undefined {
  const { anchor, ...flags } = checkInput({ name: command, input: GraphInput }, given, command);
  if (anchor !== undefined) return { anchor, ...flags };
  const [flag] = Object.entries(flags).find(([, value]) => value !== undefined && value !== false) ?? [];
  if (flag === undefined) return undefined;
  throw new UserError(`--${flag} needs an anchor.`, "Give one, or leave the flag out to export the whole graph.");
}

async function select(snapshot: Snapshot, request: TraceRequest | undefined): Promise<Selection> {
  try {
    return await selectGraph(snapshot, request);
  } catch (error) {
    if (!(error instanceof AnchorError)) throw error;
    throw new UserError(candidatesText(error, CANDIDATES), printableLines(error.fix));
  }
}
