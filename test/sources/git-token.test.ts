import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { cloneRepo } from "../../pipeline/sources/clone-repo.ts";
import { gitToken } from "../../pipeline/sources/git-token.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";

const TOKEN = "read-token-for-tests";
const BASIC = Buffer.from(`x-access-token:${TOKEN}`).toString("base64");

afterEach(() => vi.unstubAllEnvs());

/** Serves one repository at every `/OWNER/db`, to those who have the token. */
async function privateServer(answer?) {
  const repo = folderOf();
  commit(repo, { "a.sql": "CREATE TABLE dbo.A (Id int)" });
  git(repo, "update-server-info");
  const received = new Set();
  const server = createServer((request, response) => {
    const { authorization } = request.headers;
    if (authorization) received.add(authorization);
    if (answer?.(request, response)) return;
    const file = join(repo, ".git", request.url.replace(/^\/\w+\/db|\?.*/g, ""));
    if (authorization !== `Basic ${BASIC}`) response.writeHead(401, { "www-authenticate": "Basic" }).end();
    else if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { origin: `http://127.0.0.1:${server.address().port}`, received };
}

function useToken(hosts) {
  vi.stubEnv("THROUGHLINE_GIT_TOKEN", TOKEN);
  vi.stubEnv("THROUGHLINE_GIT_HOSTS", hosts);
  vi.stubEnv("no_proxy", "127.0.0.1");
}

test("the token opens its host, and reaches no file or argument list, even with a helper that saves passwords", async () => {
  const { origin } = await privateServer();
  const root = folderOf();
  const saved = join(root, "saved").replaceAll("\\", "/");
  writeFiles(root, { gitconfig: `[credential]\nhelper = store --file=${saved}\n` });
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(root, "gitconfig"));
  vi.stubEnv("GIT_TRACE", join(root, "commands"));
  useToken(origin);

  const folder = await cloneRepo(`${origin}/shop/db`, "main", join(root, "cache"));
  expect(readdirSync(folder).toSorted()).toEqual([".git", "a.sql"]);
  expect(readFileSync(join(root, "commands"), "utf8")).toContain("remote-http");
  const holders = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .filter((entry) => [TOKEN, BASIC].some((it) => readFileSync(join(entry.parentPath, entry.name)).includes(it)));
  expect(holders).toEqual([]);
});

test("no other host or owner gets it, whether the URL names it or a redirect does", async () => {
  const other = await privateServer();
  const own = await privateServer(
    ({ url }, response) =>
      url.startsWith("/shop/moved") &&
      response.writeHead(301, { location: other.origin + url.replace("moved", "db") }).end(),
  );
  useToken(`${own.origin}/shop`);
  const urls = [
    `${other.origin}/shop/db`,
    `${own.origin}/shop/moved`,
    `${own.origin}/shopping/db`,
    `${own.origin}/shop/../rival/db`,
  ];
  for (const url of urls) {
    await expect(cloneRepo(url, "main", folderOf())).rejects.toMatchObject({
      fix: expect.stringContaining(`is sent to ${own.origin}/shop;`),
    });
  }
  expect([...other.received, ...own.received]).toEqual([]);
  await cloneRepo(`${own.origin}/shop/db`, "main", folderOf());
  expect([...own.received]).toEqual([`Basic ${BASIC}`]);
});

test("a server that repeats the token does not get it printed", async () => {
  const { origin } = await privateServer(
    ({ headers }, response) =>
      headers.authorization && response.writeHead(403, { "content-type": "text/plain" }).end(`${TOKEN} has expired`),
  );
  useToken(origin);
  await expect(cloneRepo(`${origin}/shop/db`, "main", folderOf())).rejects.toThrow("remote: *** has expired");
});

test("its hosts are the listed ones, else the CI server, else none", () => {
  const scopes = (env) =>
    gitToken({ THROUGHLINE_GIT_TOKEN: TOKEN, ...env }).args.flatMap(
      (it) => /^credential\.(.*)\.helper=$/.exec(it)?.[1] ?? [],
    );
  const ci = { SYSTEM_COLLECTIONURI: "https://ci.example.invalid/shop/" };
  expect(scopes({})).toEqual([]);
  expect(scopes(ci)).toEqual(["https://ci.example.invalid/shop"]);
  expect(scopes({ ...ci, THROUGHLINE_GIT_HOSTS: "a.invalid, b.invalid:8443/x" })).toEqual([
    "https://a.invalid",
    "https://b.invalid:8443/x",
  ]);
  expect(() => scopes({ THROUGHLINE_GIT_HOSTS: "*" })).toThrow("Entry 1 of THROUGHLINE_GIT_HOSTS is not a host.");
});
