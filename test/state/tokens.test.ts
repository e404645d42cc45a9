import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { stdioCaller } from "../../pipeline/mcp/policy/stdio-caller.ts";
import type { Access } from "../../pipeline/serve/admit.ts";
import { type Mount, startServer } from "../../pipeline/serve/start-server.ts";
import { locateState } from "../../pipeline/state/locate-state.ts";
import { issueToken, listTokens, revokeTokens } from "../../pipeline/state/tokens-admin.ts";
import { openTokens, tokensFile } from "../../pipeline/state/tokens.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { send } from "../support/request.ts";

const SHARED_TOKEN = "not-a-real-token-0123";

const route: Mount["route"] = async (_, response, { developer, team }) => void response.end(`${developer}/${team}`);

/** `who` gives the caller's name, or the status of the refusal. */
async function serve(state: string, access: Partial<Access> = {}) {
  const mounts = [
    { path: "/mcp", methods: ["GET", "POST", "DELETE"], route },
    { methods: ["GET"], route },
  ];
  const { server, url } = await startServer(
    mounts,
    { address: "127.0.0.1", tokens: openTokens(async () => state), ...access },
    0,
  );
  onTestFinished(() => server.close().closeAllConnections());
  return async (token?: string, { path = "/mcp", method = "POST", ...headers } = {}) => {
    const login = token === undefined ? {} : { authorization: `Bearer ${token}` };
    const { status, body } = await send(url, path, { method, headers: { ...headers, ...login } });
    return status === 200 ? body : status;
  };
}

test("a running server follows issues and revokes, and neither the last revoke nor a lost store opens it", async () => {
  const state = folderOf();
  const who = await serve(state);
  expect([await who(), await who("any")]).toEqual(["shared/shared", "shared/shared"]);
  expect(readdirSync(state)).toEqual([]);

  const a = await issueToken(state, { developer: "a@example.invalid", team: "@org/pay" });
  const b = await issueToken(state, { developer: "dev-b" });
  const hash = createHash("sha256").update(a.token).digest("hex");
  const mixed = Array.from({ length: 8 }, () => [a.token, b.token, undefined, `${a.token}0`, hash, a.id]).flat();
  const expected = Array.from({ length: 8 }, () => ["a@example.invalid/@org/pay", "dev-b/shared", 401, 401, 401, 401]);
  expect(await Promise.all(mixed.map((token) => who(token)))).toEqual(expected.flat());
  expect(await who(undefined, { path: "/", method: "GET" })).toBe(401);

  await revokeTokens(state, { id: a.id });
  expect([await who(a.token), await who(b.token)]).toEqual([401, "dev-b/shared"]);
  await revokeTokens(state, { developer: "dev-b" });
  expect([await who(b.token), await who(), await (await serve(state))()]).toEqual([401, 401, 401]);
  rmSync(tokensFile(state));
  expect(await who()).toBe(401);
});

test("a registered token wins over the shared one, and is enough to serve other machines", async () => {
  const state = folderOf();
  await expect(serve(state, { hosts: ["graph.test"] })).rejects.toThrow("needs a token");
  const { token } = await issueToken(state, { developer: "dev-a", team: "pay" });
  const [exposed, both, same] = [
    await serve(state, { hosts: ["graph.test"] }),
    await serve(state, { token: SHARED_TOKEN }),
    await serve(state, { token }),
  ];
  expect([await exposed(token, { host: "graph.test" }), await exposed()]).toEqual(["dev-a/pay", 401]);
  expect([await both(token), await both(SHARED_TOKEN), await both()]).toEqual(["dev-a/pay", "shared/shared", 401]);
  expect(await same(token)).toBe("dev-a/pay");
  await revokeTokens(state, { team: "pay" });
  expect([await same(token), await both(SHARED_TOKEN)]).toEqual([401, "shared/shared"]);
});

test("Host and Origin are checked on every method of /mcp", async () => {
  const who = await serve(folderOf());
  for (const method of ["GET", "POST", "DELETE", "OPTIONS"]) {
    expect(await who(undefined, { method, origin: "https://other.test" })).toBe(403);
    expect(await who(undefined, { method, host: "other.test" })).toBe(403);
  }
  expect(await who(undefined, { method: "GET", host: "localhost:1", origin: "http://localhost:1" })).toBe(
    "shared/shared",
  );
  expect(await who(undefined, { path: "/", method: "GET", origin: "https://other.test" })).toBe("shared/shared");
});

test.each([
  ["", "it is not JSON"],
  ['{"format":1,"tokens":[{}]}', "it has no valid `tokens.0.id`"],
  ['{"format":2,"tokens":[]}', "has format 2"],
])("a store that holds %j lets nobody in, and is not written over", async (damaged, why) => {
  const state = folderOf();
  const { token, id } = await issueToken(state, { developer: "dev-a" });
  const who = await serve(state, { token: SHARED_TOKEN });
  const whole = readFileSync(tokensFile(state));
  writeFileSync(tokensFile(state), damaged);
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => log.mockRestore());

  expect([await who(token), await who(SHARED_TOKEN), await who()]).toEqual([401, 401, 401]);
  expect(log.mock.calls).toEqual([[expect.stringContaining(why)]]);
  expect(await (await serve(state, { hosts: ["graph.test"] }))()).toBe(401);
  expect(log).toHaveBeenCalledTimes(2);
  await expect(
    stdioCaller(
      openTokens(async () => state),
      { THROUGHLINE_TOKEN: token },
    ),
  ).rejects.toThrow(why);
  await expect(issueToken(state, { developer: "dev-b" })).rejects.toThrow(why);
  await expect(revokeTokens(state, { id })).rejects.toThrow(why);
  expect(readFileSync(tokensFile(state), "utf8")).toBe(damaged);
  writeFileSync(tokensFile(state), whole);
  expect(await who(token)).toBe("dev-a/shared");
});

test("over standard input the token comes from THROUGHLINE_TOKEN", async () => {
  const state = folderOf();
  const tokens = openTokens(async () => state);
  const as = (token?: string, env = {}) => stdioCaller(tokens, { THROUGHLINE_TOKEN: token, ...env });
  const shared = { developer: "shared", team: "shared" };
  expect([await as(), await as("one for pull")]).toEqual([shared, shared]);
  const { token, id } = await issueToken(state, { developer: "dev-a", team: "pay" });
  expect(await as(`${token}\n`)).toEqual({ developer: "dev-a", team: "pay" });
  expect(await as(SHARED_TOKEN, { THROUGHLINE_SHARED_TOKEN: SHARED_TOKEN })).toEqual(shared);
  await expect(as(undefined, { THROUGHLINE_SHARED_TOKEN: "" })).rejects.toThrow("THROUGHLINE_TOKEN is not set");
  await expect(as(SHARED_TOKEN)).rejects.toThrow("is not one of this server's");
  await revokeTokens(state, { id });
  await expect(as(token)).rejects.toThrow("has been revoked");
});

test("writers at the same time lose nothing, after a crash too, and only a private hash is stored", async () => {
  const state = folderOf();
  const first = await issueToken(state, { developer: "dev-0" });
  const folder = dirname(tokensFile(state));
  writeFiles(folder, { "tokens.json.draft": '{"format":1,"tok', ".lock/left-behind": "" });
  const [, ...issued] = await Promise.all([
    revokeTokens(state, { id: first.id }),
    ...[1, 2, 3, 4].map((number) => issueToken(state, { developer: `dev-${number}` })),
  ]);
  const listed = (await listTokens(state, {})).map(({ developer, revokedAt }) => `${developer} ${revokedAt !== null}`);
  expect(listed.toSorted()).toEqual(["dev-0 true", "dev-1 false", "dev-2 false", "dev-3 false", "dev-4 false"]);

  const stored = readFileSync(tokensFile(state), "utf8");
  for (const { token } of issued) {
    expect(token).toMatch(/^tl_[0-9a-f]{64}$/);
    expect(stored).not.toContain(token.slice(3));
    expect(stored).toContain(createHash("sha256").update(token).digest("hex"));
  }
  const modes = [folder, tokensFile(state)].map((path) => statSync(path).mode & 0o777);
  if (process.platform !== "win32") expect(modes).toEqual([0o700, 0o600]);
});

test("bad input is refused, and sets nothing up", async () => {
  const state = folderOf();
  await expect(issueToken(state, { developer: "Shared" })).rejects.toThrow("without a token of their own");
  await expect(issueToken(state, { developer: " " })).rejects.toThrow("--developer");
  await expect(issueToken(state, { developer: "dev-a", name: "two\nlines" })).rejects.toThrow("--name");
  await expect(revokeTokens(state, {})).rejects.toThrow("No token is named");
  await expect(revokeTokens(state, { id: "none" })).rejects.toThrow("no such token");
  expect(readdirSync(state)).toEqual([]);
});

test("the state folder is the given one, nightly's, or the usual; never one that builds replace", async () => {
  const [out, elsewhere] = [folderOf(), folderOf()];
  expect(await locateState(out, undefined)).toBe(join(out, "state"));
  writeFiles(out, { "latest.json": JSON.stringify({ format: 99, run: { state: "kept" } }) });
  expect([await locateState(out, undefined), await locateState(out, elsewhere)]).toEqual([
    join(out, "kept"),
    elsewhere,
  ]);
  expect(readdirSync(out)).toEqual(["latest.json"]);
  await expect(locateState(out, join(out, "site/state"))).rejects.toThrow("must last");

  mkdirSync(join(out, "kept"));
  await issueToken(join(out, "state"), { developer: "dev-a" });
  await expect(locateState(out, undefined)).rejects.toThrow("There are tokens in");
});
