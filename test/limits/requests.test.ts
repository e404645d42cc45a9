import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { answerQuery } from "../../pipeline/mcp/answer/answer-query.ts";
import { publishEstate } from "../support/publish-estate.ts";
import { send } from "../support/request.ts";
import { CAPPED, runCapped } from "../support/run-capped.ts";
import { exampleOut } from "../support/site.ts";

const call = (name: string, args: string) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;

test("a server in a small heap refuses each request that is past a limit, and answers the next", async () => {
  const server = spawn(process.execPath, [...CAPPED, "serve", "--out", await exampleOut(), "--port", "0"]);
  onTestFinished(() => void server.kill("SIGKILL"));
  let url = "";
  for await (const line of createInterface(server.stdout)) if ((url = /http:\S+\/$/.exec(line)?.[0] ?? "")) break;
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const post = async (body: string) => (await fetch(new URL("/mcp", url), { method: "POST", headers, body })).text();

  expect((await send(url, `/${"a".repeat(17_000)}`)).status).toBe(431);
  // The length alone is sent, since the server may close before a body is written.
  const long = request(new URL("/mcp", url), {
    method: "POST",
    headers: { ...headers, "content-length": 4 * 2 ** 20 + 1 },
  });
  long.on("error", () => undefined).flushHeaders();
  expect((await once(long, "response"))[0].statusCode).toBe(413);
  long.destroy();
  expect(await post(call("search", `{"text":"${"a".repeat(1001)}"}`))).toMatch(/1000[^]*"isError":true/);
  expect(await post(call("search", `{"text":${"[".repeat(100_000)}${"]".repeat(100_000)}}`))).toMatch(
    /"isError":true|"error"/,
  );
  expect(await post(call("trace", `{"anchor":"${"a".repeat(1_000_000)}"}`))).toContain('"isError":true');
  expect(await post(call("search", '{"text":"order_cancel"}'))).toContain("dbo.Order_Cancel");
});

test("over standard input, a line past the limit ends the session with a warning", async () => {
  const { status, stderr } = runCapped(".", ["mcp", "--out", await exampleOut()], "a".repeat(11 * 2 ** 20));
  expect([status, stderr]).toEqual([0, expect.stringMatching(/warning: .*10485760/)]);
});

test("a tool call that outlasts its time is refused", async () => {
  const host = await openHost(await publishEstate({ "db/a.sql": "CREATE TABLE dbo.Pet (Id int)" }));
  const stalled = { ...host, journal: () => new Promise<never>(() => undefined) };
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const answer = answerQuery("team_metrics", {}, { host: stalled, run: host.run, now: 0, tokens: 4000 });
  await vi.advanceTimersByTimeAsync(50_000);
  expect((await answer).text).toContain("The query ran for more than 50 s.");
});
