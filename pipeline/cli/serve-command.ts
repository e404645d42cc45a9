import type { Command } from "commander";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { isIP } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SITE_DATA } from "../../schemas/site.ts";
import { UserError } from "../../schemas/user-error.ts";
import type { Listening } from "../serve/start-server.ts";
import { addMcpOptions, closeOnSignal, type McpOptions, setupOf } from "./mcp-command.ts";
import { readToken } from "./read-token.ts";

interface ServeOptions extends McpOptions {
  readonly port: string;
  readonly host: string;
  readonly allowHost?: readonly string[];
  readonly tokenFile?: string;
}

const GRACE_MILLISECONDS = 1000;

export function addServeCommand(program: Command): void {
  addMcpOptions(program.command("serve"))
    .description("Serve the site, and MCP at /mcp: to this machine, or with a token to others.")
    .option("--port <number>", "the port to listen on; 0 takes any free one", "4180")
    .option("--host <address>", "the IP address to listen on; any but loopback needs a token", "127.0.0.1")
    .option("--allow-host <names...>", "the names that others reach it by, as through a proxy; needs a token")
    .option("--token-file <file>", "a file that holds the token, in place of THROUGHLINE_SHARED_TOKEN")
    .addHelpText("after", "\nExample:\n  throughline serve --out output --port 8080")
    .action(serve);
}

async function serve({ port, host, allowHost = [], tokenFile, ...options }: ServeOptions): Promise<void> {
  const { out } = options;
  const number = parsePort(port);
  const setup = await setupOf(options);
  const { openTokens } = await import("../state/tokens.ts");
  const access = {
    address: parseAddress(host),
    hosts: allowHost.map(parseHostName),
    token: await readToken(tokenFile, "THROUGHLINE_SHARED_TOKEN"),
    tokens: openTokens(setup.findState),
  };
  const { openService } = await import("../mcp/open-service.ts");
  const { isLoopback } = await import("../serve/admit.ts");
  const { mounts } = await import("../serve/mounts.ts");
  const { startServer } = await import("../serve/start-server.ts");
  const service = await openService(setup);
  const listen = async (): Promise<Listening> => startServer(mounts(out, process.env, service), access, number);
  const { server, url } = await listen().catch(async (error: unknown) => {
    await service.close();
    throw error;
  });
  closeOnSignal(async () => {
    // A client that listens for changes never leaves by itself.
    await Promise.race([once(server.close(), "close"), sleep(GRACE_MILLISECONDS)]);
    server.closeAllConnections();
    await service.close();
  });
  process.stdout.write(`Serving ${join(out, "site")} at ${url}\n`);
  process.stderr.write(`Agents connect to ${url}mcp\n${whatIsMissing(out)}`);
  if (access.token || (await access.tokens.isSetUp())) {
    process.stderr.write("Sign in with any user name, and a token as the password.\n");
  }
  if (!isLoopback(access.address)) {
    process.stderr.write("This is plain HTTP. Outside a network that you trust, put a proxy with TLS in front.\n");
  }
  process.stderr.write("Press Ctrl+C to stop.\n");
}

function whatIsMissing(out: string): string {
  if (existsSync(join(out, "site", SITE_DATA))) return "";
  return existsSync(join(out, "latest.json"))
    ? `warning: ${out} has a snapshot but no site. Run \`throughline site\`, or build without \`--graph-only\`.\n`
    : `warning: There is no snapshot in ${out} yet. Run \`throughline build DIR...\`, or name its folder with \`--out\`.\n`;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 0xffff) return Number(text);
  throw new UserError(`"${text}" is not a port.`, "Give `--port` a whole number from 0 to 65535.");
}

/** A name could resolve to anything, and whether a token is needed must not depend on that. */
function parseAddress(text: string): string {
  const address = text === "localhost" ? "127.0.0.1" : text.replace(/^\[(.*)\]$/, "$1");
  if (isIP(address) !== 0) return address;
  throw new UserError(`"${text}" is not an IP address.`, "Give `--host` one of this machine's, or 0.0.0.0 for all.");
}

function parseHostName(text: string): string {
  if (/^[\w.-]+$/.test(text) || isIP(text) !== 0) return text.toLowerCase();
  throw new UserError(`"${text}" is not a host name.`, "Give `--allow-host` a name without a scheme, port or path.");
}
