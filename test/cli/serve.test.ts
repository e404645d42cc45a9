import { Command } from "commander";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import type { IncomingHttpHeaders, RequestOptions } from "node:http";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { addServeCommand } from "../../pipeline/cli/serve-command.ts";
import { startStaticServer } from "../../pipeline/cli/static-server.ts";

const out = mkdtempSync(join(tmpdir(), "throughline-"));
mkdirSync(join(out, "site/data"), { recursive: true });
mkdirSync(join(out, "site-private"));
writeFileSync(join(out, "site/index.html"), "home");
writeFileSync(join(out, "site/data/site.json"), "{}");
writeFileSync(join(out, "latest.json"), "private");
writeFileSync(join(out, "site-private/latest.json"), "private");
symlinkSync(join(out, "site-private"), join(out, "site/link"), "junction");

const { server, url } = await startStaticServer(join(out, "site"), 0);
afterAll(() => {
  server.close();
  rmSync(out, { recursive: true });
});

// fetch would tidy the path and refuse to set Host.
function get(path: string, options: RequestOptions = {}) {
  return new Promise<{ status?: number; headers: IncomingHttpHeaders; body: string }>((resolve, reject) => {
    request(url, { path, agent: false, ...options }, (response) => {
      text(response).then((body) => resolve({ status: response.statusCode, headers: response.headers, body }), reject);
    })
      .on("error", reject)
      .end();
  });
}

function serve(...args: string[]) {
  const program = new Command();
  addServeCommand(program);
  return program.parseAsync(["serve", ...args], { from: "user" });
}

test("serves the site on loopback, and revalidates", async () => {
  expect(server.address()).toMatchObject({ address: "127.0.0.1" });
  const home = await get("/?from=link");
  expect(home).toMatchObject({ status: 200, body: "home", headers: { "content-type": "text/html; charset=utf-8" } });
  expect(await get("/", { headers: { "if-none-match": home.headers.etag } })).toMatchObject({ status: 304, body: "" });
  expect(await get("/", { method: "HEAD" })).toMatchObject({ status: 200, body: "" });
  expect(await get("/", { method: "POST" })).toMatchObject({ status: 405 });
});

test.each([
  "/../latest.json",
  "/%2e%2e/latest.json",
  "/..%5clatest.json",
  "/../site-private/latest.json",
  "/link/latest.json",
  "/data",
  "/%00",
  "/%zz",
  "/missing.html",
])("%s is not found", async (path) => {
  expect(await get(path)).toMatchObject({ status: 404, body: "Not Found\n" });
});

test.each([
  ["localhost:9000", 200],
  ["[::1]:9000", 200],
  ["example.test", 403],
  ["localhost.example.test", 403],
])("Host %s gets %i", async (host, status) => {
  expect(await get("/", { headers: { host } })).toMatchObject({ status });
});

test("says why it cannot start", async () => {
  const { port } = new URL(url);
  await expect(serve("--out", join(out, "nothing"))).rejects.toThrow("There is no snapshot in");
  await expect(serve("--out", join(out, "site-private"))).rejects.toThrow("has a snapshot but no site");
  await expect(serve("--out", out, "--port", port)).rejects.toThrow(`Port ${port} is in use.`);
  await expect(serve("--out", out, "--port", "70000")).rejects.toThrow('"70000" is not a port.');
});
