import type { Command } from "commander";
import { CONFIG_FILE } from "../../schemas/config.ts";
import type { ServiceSetup } from "../mcp/open-service.ts";
import { stateOption } from "./state-option.ts";

export interface McpOptions {
  readonly out: string;
  readonly config?: string;
  readonly state?: string;
  readonly allTools?: boolean;
  readonly dottedNames?: boolean;
  readonly audit?: boolean;
  readonly journal?: boolean;
}

export function addMcpCommand(program: Command): void {
  addMcpOptions(program.command("mcp"))
    .description("Answer an agent's questions over MCP, on standard input and output.")
    .addHelpText("after", "\nExample:\n  claude mcp add throughline -- throughline mcp --out /path/to/output")
    .action(serveMcp);
}

/** What `mcp` and `serve` share. */
export function addMcpOptions(command: Command): Command {
  return command
    .option("--out <dir>", "the folder that the build wrote to", "output")
    .option("--config <file>", `the configuration (default: ${CONFIG_FILE}, if there is one here)`)
    .addOption(stateOption())
    .option("--all-tools", "list every tool, and not only the default ones")
    .option("--dotted-names", "name the tools for documents as memo-bank does: docs.list and so on")
    .option("--audit", "append a record of each call to the state folder")
    .option("--journal", "keep the usage journal, and list the three tools that write to it");
}

/** A flag wins over the configuration. */
export async function setupOf(options: McpOptions): Promise<ServiceSetup> {
  const { out, config, state, allTools, dottedNames, audit, journal } = options;
  const { findConfig } = await import("../sources/find-config.ts");
  const { locateState } = await import("../state/locate-state.ts");
  const flags = { ...(allTools && { allTools }), ...(audit && { audit }), ...(journal && { journal }) };
  const { mcp, docs } = findConfig(config).config;
  const findState = async (): Promise<string> => locateState(out, state);
  // A folder that cannot be used is refused at the start.
  await findState();
  return {
    outFolder: out,
    findState,
    settings: { ...mcp, ...flags },
    docs: { ...docs, ...(dottedNames && { dottedNames }) },
    configFile: config,
    env: process.env,
  };
}

/** Lets the records of the last calls be written and sent. A second signal ends the process at once. */
export function closeOnSignal(close: () => Promise<void>): void {
  const signals = ["SIGINT", "SIGTERM"] as const;
  const stop = (signal: NodeJS.Signals): void => {
    for (const name of signals) process.off(name, stop);
    void close().finally(() => process.kill(process.pid, signal));
  };
  for (const name of signals) process.on(name, stop);
}

async function serveMcp(options: McpOptions): Promise<void> {
  const [setup, { openService }, { serveStreams }, { stdioCaller }, { openTokens }] = await Promise.all([
    setupOf(options),
    import("../mcp/open-service.ts"),
    import("../mcp/serve-streams.ts"),
    import("../mcp/policy/stdio-caller.ts"),
    import("../state/tokens.ts"),
  ]);
  const service = await openService({ ...setup, cwd: process.cwd() });
  const tokens = openTokens(setup.findState);
  closeOnSignal(service.close);
  if (process.stdin.isTTY) process.stderr.write("This waits for an MCP client to speak. Press Ctrl+C to stop.\n");
  await serveStreams(service, async () => stdioCaller(tokens, setup.env), process.stdin, process.stdout);
  await service.close();
}
