import { existsSync } from "node:fs";
import { join } from "node:path";
import { SITE_PREVIOUS } from "../../schemas/out-folder.ts";
import { SERVER_DATA, type ServerData, SITE_DATA } from "../../schemas/site.ts";
import { holdLatest } from "../mcp/hold-latest.ts";
import { mcpRoute } from "../mcp/mcp-route.ts";
import type { Service } from "../mcp/open-service.ts";
import { askRoute } from "./ask-route.ts";
import { mountFiles } from "./mount-files.ts";
import { refuse } from "./refuse.ts";
import type { Route } from "./route.ts";
import type { Mount } from "./start-server.ts";

/** All that `serve` answers. */
export function mounts(outFolder: string, env: NodeJS.ProcessEnv, service?: Service): Mount[] {
  const ask = askRoute(service?.latest ?? holdLatest(outFolder), env);
  const server: ServerData = { format: 1, ask: ask !== undefined };
  return [
    ...(service ? [{ path: "/mcp", methods: ["POST"], route: mcpRoute(service) }] : []),
    ...(ask ? [{ path: "/api/ask", methods: ["POST"], route: ask }] : []),
    { path: `/${SERVER_DATA}`, methods: ["GET", "HEAD"], route: jsonRoute(server) },
    mountSite(outFolder),
  ];
}

/** A build can bring the site at any time. Between the two renames that replace it, the old one has another name. */
function mountSite(outFolder: string): Mount {
  const [site, previous] = [join(outFolder, "site"), join(outFolder, SITE_PREVIOUS)];
  const folder = (): string => (existsSync(site) || !existsSync(previous) ? site : previous);
  const files = mountFiles(folder);
  return {
    ...files,
    route: async (request, response, caller) =>
      request.url === "/" && [site, previous, site].every((it) => !existsSync(join(it, SITE_DATA)))
        ? refuse(response, { status: 404, hint: "there is no site yet; `throughline build DIR...` writes one" })
        : files.route(request, response, caller),
  };
}

function jsonRoute(value: unknown): Route {
  return async (_, response) => {
    response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-cache" });
    response.end(JSON.stringify(value));
  };
}
