import { PassThrough } from "node:stream";
import { Client, StreamableHTTPClientTransport, type ClientOptions } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { onTestFinished } from "vitest";
import { setupOf, type McpOptions } from "../../pipeline/cli/mcp-command.ts";
import { openService, type Service } from "../../pipeline/mcp/open-service.ts";
import { stdioCaller } from "../../pipeline/mcp/policy/stdio-caller.ts";
import { serveStreams } from "../../pipeline/mcp/serve-streams.ts";
import { mounts } from "../../pipeline/serve/mounts.ts";
import { startServer } from "../../pipeline/serve/start-server.ts";
import { openTokens } from "../../pipeline/state/tokens.ts";
import type { McpConfig } from "../../schemas/config/mcp.ts";
import { BIN } from "./compiled.ts";

/** The commands' flags, further settings as in `mcp` of the configuration, and the server's environment. */
type Given = Omit<McpOptions, "out"> & { settings?: McpConfig; env?: Record<string, string> };

/** The protocol of 2026; without it a client opens with the older `initialize`. */
export const MODERN: ClientOptions = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

async function connect(transport, options?: ClientOptions) {
  const client = new Client({ name: "test", version: "1" }, options);
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

async function open(out: string, { settings, env = {}, ...flags }: Given) {
  const setup = await setupOf({ out, ...flags });
  const service = await openService({ ...setup, settings: { ...settings, ...setup.settings }, env });
  onTestFinished(service.close);
  return { service, tokens: openTokens(setup.findState) };
}

/** A client of the real `throughline mcp`. It costs a process. */
export function spawnedClient(out: string, flags: string[] = [], env: Record<string, string> = {}) {
  return connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", "--out", out, ...flags], env }),
  );
}

/** The same in this process, over a pair of streams. */
export async function stdioClient(out: string, given: Given = {}, options?: ClientOptions) {
  const { service, tokens } = await open(out, given);
  return streamClient(service, () => stdioCaller(tokens, given.env ?? {}), options);
}

export function streamClient(service: Service, identify, options?: ClientOptions) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  void serveStreams(service, identify, up, down);
  // The framing is the same both ways, and the client's own transport can only spawn.
  return connect(new StdioServerTransport(down, up), options);
}

/** `serve` in this process. `close` sends what is left of the records. */
export async function httpServer(out: string, given: Given = {}) {
  const { service, tokens } = await open(out, given);
  const access = { address: "127.0.0.1", token: given.env?.THROUGHLINE_SHARED_TOKEN, tokens };
  const { server, url } = await startServer(mounts(out, given.env ?? {}, service), access, 0);
  onTestFinished(() => server.close().closeAllConnections());
  const client = (token?: string, options?: ClientOptions) => {
    const requestInit = { headers: token ? { authorization: `Bearer ${token}` } : undefined };
    return connect(new StreamableHTTPClientTransport(new URL("mcp", url), { requestInit }), options);
  };
  return { url, client, close: service.close };
}

/** A call's text, structured content, and whether it was refused. */
export async function callTool(client: Client, name: string, args: Record<string, unknown> = {}) {
  const { content, structuredContent, isError = false } = await client.callTool({ name, arguments: args });
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  return { text, structured: structuredContent as Record<string, unknown> | undefined, isError };
}
