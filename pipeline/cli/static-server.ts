import { open, realpath } from "node:fs/promises";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { createServer, STATUS_CODES } from "node:http";
import { extname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
  ".svg": "image/svg+xml",
};

/** Any port, so that a forwarded one works; a page that rebinds its own name to loopback still sends that name. */
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;

/** Serves the files in `folder` on the IPv4 loopback address. Port 0 takes any free one. */
export function startStaticServer(folder: string, port: number): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => {
    respond(folder, request, response).catch(() => (response.headersSent ? response.destroy() : refuse(response, 500)));
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject);
    server.listen(port, "127.0.0.1", () => {
      const address = server.address();
      resolve({ server, url: `http://127.0.0.1:${typeof address === "object" && address ? address.port : port}/` });
    });
  });
}

async function respond(folder: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
  if (!LOCAL_HOST.test(request.headers.host ?? "")) return refuse(response, 403);
  if (request.method !== "GET" && request.method !== "HEAD")
    return refuse(response.setHeader("Allow", "GET, HEAD"), 405);
  const path = await locate(folder, request.url ?? "/");
  const file = path === undefined ? undefined : await open(path).catch(() => undefined);
  if (path === undefined || file === undefined) return refuse(response, 404);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return refuse(response, 404);
    const tag = `"${stats.size}-${stats.mtimeMs}"`;
    response.setHeader("ETag", tag).setHeader("Cache-Control", "no-cache");
    if (request.headers["if-none-match"] === tag) return void response.writeHead(304).end();
    response.writeHead(200, {
      "Content-Type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream",
      "Content-Length": stats.size,
    });
    if (request.method === "HEAD") response.end();
    else await pipeline(file.createReadStream({ autoClose: false }), response);
  } finally {
    await file.close();
  }
}

/** Compares real paths, so that neither `..` nor a link leads out of the folder. */
async function locate(folder: string, url: string): Promise<string | undefined> {
  try {
    const wanted = decodeURIComponent(url.split("?", 1)[0]!);
    const root = await realpath(folder);
    const path = await realpath(join(root, wanted.endsWith("/") ? `${wanted}index.html` : wanted));
    return path.startsWith(root + sep) ? path : undefined;
  } catch {
    return undefined;
  }
}

function refuse(response: ServerResponse, status: number): void {
  const hint = status === 403 ? ": open this site as localhost or 127.0.0.1" : "";
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${STATUS_CODES[status]}${hint}\n`);
}
