import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { openHost } from "../../../../pipeline/host/open-host.ts";
import { runQuery } from "../../../../pipeline/query/registry.ts";
import { answerText } from "../../../../pipeline/report/answer-text.ts";
import { locateRepos } from "../../../../pipeline/sources/locate-repos.ts";
import { joinLogs } from "../../../../pipeline/stages/enrich/logs/join-logs.ts";
import { BIN } from "../../../support/compiled.ts";
import { graphOf } from "../../../support/estate.ts";
import { folderOf, writeFiles } from "../../../support/folders.ts";
import { callTool, stdioClient } from "../../../support/mcp.ts";
import { publishEstate, publishTables } from "../../../support/publish-estate.ts";
import { JSON_CONSOLE, PROGRAM, RAW_TRACE, TRACE } from "./dotnet-run.ts";
import { run } from "../../../support/run-build.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };
const PLANTED = "zebra-7731-planted";

async function ask(host, log: string) {
  const answer = await runQuery("log_source", { log, limit: 0 }, host);
  const places = answer.matches.map(({ sources }) => sources.map((it) => `${it.node.name}:${it.line}`).join(" or "));
  return { ...answer, places };
}

function logFile(name: string, content: string | Uint8Array, piece = 64) {
  const bytes = Buffer.from(content);
  const chunks = () =>
    Array.from({ length: Math.ceil(bytes.length / piece) }, (_, at) => bytes.subarray(at * piece, (at + 1) * piece));
  return { kind: "logs", repo: "shop", name, chunks } as never;
}

test("the logs of a real Node run lead to their lines, keep code alive, and leave no value behind", async () => {
  const root = folderOf({
    "app/package.json": '{ "name": "app", "type": "module", "bin": "main.js" }',
    "app/main.js": `const logger = { info: (fields, msg) => console.log(JSON.stringify({ time: 1700000000000, ...fields, msg })) };
const [, , card, job, name] = process.argv;
logger.info({ card }, "Shop is starting up");
const work = (await import(job))[name];
for (const attempt of [1, 2]) await work(card, attempt).catch((error) => console.log(error));`,
    "app/charge-job.js": `class Till {
  async take(card) {
    await null;
    throw new Error(\`Card \${card} was declined\`);
  }
}
export async function charge(card, attempt) {
  console.log("2024-05-0%dT10:00:00+02:00 Charging card %s now", attempt, card);
  await new Till().take(card);
}
export function refund(card) {
  console.log("Refunding the card", card);
}`,
  });
  const { stdout } = spawnSync(process.execPath, ["main.js", PLANTED, "./charge-job.js", "charge"], {
    cwd: join(root, "app"),
    encoding: "utf8",
  });
  expect(stdout).toContain(PLANTED);
  writeFiles(root, { "app/logs/run.log": stdout });
  const outFolder = join(root, "out");
  const config = { imports: [{ repo: "app", kind: "logs", path: "logs/*.log" }] } as const;
  const request = { repos: locateRepos(["app"], root), config, outFolder, cacheFolder: join(outFolder, "cache") };
  const { tables } = await run({ ...request, graphOnly: true, workers: 1 }, SILENT);

  const edges = tables.emitted_from.map(
    (it) => `${tables.symbols[it.symbol].name}:${it.line} ${it.rule} ${it.count} ${it.last_seen}`,
  );
  expect(edges.toSorted()).toEqual([
    "Till.take:4 logs_frame 2 2024-05-02T08:00:00.000Z",
    "Till.take:4 logs_message 2 2024-05-02T08:00:00.000Z",
    "charge:8 logs_message 2 2024-05-02T08:00:00.000Z",
    "charge:9 logs_frame 2 2024-05-02T08:00:00.000Z",
    "main.js:3 logs_message 1 2023-11-14T22:13:20.000Z",
    "main.js:5 logs_frame 2 2024-05-02T08:00:00.000Z",
  ]);
  expect(tables.imports.map(({ outcome, count }) => `${outcome} ${count}`)).toEqual(["kept 11"]);
  expect(tables.findings.map(({ symbol }) => tables.symbols[symbol].name)).toEqual(["refund"]);

  const host = await openHost(outFolder);
  expect(answerText("why_live", await runQuery("why_live", { anchor: "charge" }, host))).toContain("seen in a log");
  expect(answerText("describe", await runQuery("describe", { anchor: "Till.take" }, host))).toContain(
    '"Card {} was declined"  app/charge-job.js:4 (seen 2 times, last at 2024-05-02T08:00:00.000Z)',
  );
  const piped = spawnSync(process.execPath, [BIN, "log-source", "--out", outFolder], {
    input: stdout,
    encoding: "utf8",
  });
  expect(piped.stdout).toContain("11 of 11 lines led to code.");
  const client = await stdioClient(outFolder, { settings: { journal: true, journalText: true, audit: true } });
  const { text } = await callTool(client, "log_source", { log: `Error: Card ${PLANTED} was declined` });
  expect(text).toContain("app/charge-job.js:4");

  const files = readdirSync(outFolder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath }) => /journal|audit/.test(parentPath))).toHaveLength(2);
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
  // Parquet is compressed, so the tables are searched as rows too.
  expect(
    [...stored, JSON.stringify(tables), text].filter((it) => it.includes(PLANTED) || it.includes("zebra")),
  ).toEqual([]);
});

test("a real .NET trace leads to its members, with and without paths", async () => {
  const host = await openHost(await publishEstate(PROGRAM));
  const placed = await ask(host, TRACE);
  const frames = ["Receipt.Total:27", "Receipt.Receipt:26"];
  const ends = ["OrderService.Place:8", "OrderService.Run:10", "Program.cs:4"];
  expect(placed.places).toEqual(["Receipt.Total:27", ...frames, "Store.Shelf.Save:20", "Store.Shelf.Save:19", ...ends]);
  expect(placed.lines).toEqual({ matched: 10, ambiguous: 0, unmatched: 3 });
  expect(answerText("log_source", placed)).toContain("No logs were imported");
  expect((await ask(host, TRACE.replaceAll("/build/Shop/", "D:\\a\\1 é\\"))).places).toEqual(placed.places);
  const raw = await ask(host, RAW_TRACE);
  expect(raw.places).toEqual([
    ...frames,
    "Store.Shelf.Save:16",
    "OrderService.Place:4",
    "OrderService.Run:10",
    "Program.cs:1",
  ]);
  expect((await ask(host, "   at Other.Orders.OrderService.Place(Int32 id) in /x/Orders.cs:line 8")).places).toEqual(
    [],
  );
});

const STACK = {
  "shop/Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />',
  "shop/Api.cs": `namespace Shop;
[ApiController] public class OrdersController(Mail mail) : ControllerBase {
  [HttpPost("orders")] public void Place() { mail.Send(1); }
  [HttpPost("refunds")] public void Refund() { mail.Send("a"); throw new Exception("The order is closed"); }
}
public partial class Mail(ILogger<Mail> logger, log4net.ILog audit, Dialog dialog) {
  const string Queued = "Mail queued for " + "{Recipient}";
  const string Password = "hunter2-hunter2";
  public void Send(int id) { logger.LogInformation(7, Queued, id); Deliver(); }
  public void Send(string address) { Serilog.Log.ForContext<Mail>().Warning("Bounced {@Mail} after {Ms:0.0} ms", 1, 2); Deliver(); }
  void Deliver() { throw new InvalidOperationException("The order is closed"); }
  void Others(int n) {
    audit.WarnFormat("Retried {0} times in vain", n);
    Console.WriteLine($"Mailbox {n} is full");
    logger.LogError("Signing in with " + Password);
    logger.LogError("Error: {Message}", n);
    dialog.Error("This one is only shown");
    logger.LogWarning("Connection was lost");
  }
  void IDisposable.Dispose() { }
  [LoggerMessage(Level = LogLevel.Debug, Message = "Opened channel {name}")] partial void Opened(string name);
}
public class Sms(ILogger logger) { void Poll() => logger.LogWarning("Connection was lost"); }`,
  "web/package.json": '{ "dependencies": { "react-router-dom": "6", "pino": "9" } }',
  "web/src/cart/cart.tsx": `import pino from "pino";
import { Logger } from "@nestjs/common";
import { Route } from "react-router-dom";
const out = pino();
const TEXT = { empty: "The cart is empty" };
export class Cart {
  private readonly sink = new Logger("Cart");
  pay(id: string) {
    out.warn({ id }, "Paying %s with %d items", id, 2);
    this.sink.log(id ? "Paid for cart " + id : TEXT.empty);
    return fetch("/orders", { method: "POST" });
  }
}
const Checkout = () => <button onClick={() => new Cart().pay("1")} />;
export const routes = <Route path="/checkout" element={<Checkout />} />;`,
};

test("pasted lines find their statements and what is above them, and never guess", async () => {
  const graph = await graphOf(STACK);
  const host = await openHost(await publishTables(graph));
  expect((await host.snapshot.rows("log_statements")).map(({ template }) => template)).toEqual([
    "The order is closed",
    "Mail queued for {Recipient}",
    "Bounced {Mail} after {Ms} ms",
    "The order is closed",
    "Retried {0} times in vain",
    "Mailbox {} is full",
    "Signing in with {}",
    "Connection was lost",
    "Opened channel {name}",
    "Connection was lost",
    "Paying {} with {} items",
    "Paid for cart {}",
    "The cart is empty",
  ]);
  const closed = "System.Exception: The order is closed";
  const expected = {
    "[10:00:01 INF] Mail queued for ann": "Mail.Send:9",
    "\u001B[32m[Nest] 7  - 05/01/2024, 3:04:05 PM     LOG \u001B[33m[Cart] \u001B[32mThe cart is empty\u001B[39m +2ms":
      "Cart.pay:10",
    'warn: Paying c1 with 2 items {"service":"web"}': "Cart.pay:9",
    '{"@t":"2024-05-01T10:00:00Z","@mt":"Bounced {@Mail} after {Ms:0.0} ms"}': "Mail.Send:10",
    "2024-05-01 10:00:00.1|DEBUG|Shop.Mail|Opened channel a": "Mail.Opened:21",
    "Connection was lost": "Mail.Others:18 or Sms.Poll:23",
    "warn: Shop.Sms[0]\n      Connection was lost": "Sms.Poll:23",
    [closed]: "OrdersController.Refund:4 or Mail.Deliver:11",
    [`${closed}\n   at Shop.Mail.Deliver()`]: "Mail.Deliver:11,Mail.Deliver:11",
    "   at Shop.Mail.Send(String address)": "Mail.Send:10",
    "   at Shop.Mail.System.IDisposable.Dispose()": "Mail.Dispose:20",
    "   at Shop.Mail.<Send>d__3.MoveNext()": "Mail.Send:9 or Mail.Send:10",
    "    at async Cart.pay (C:\\srv\\my app\\dist\\cart\\cart.js:40:7)": "Cart.pay:8",
    "    at Cart.pay (file:///srv/my%20app/src/cart/cart.tsx:11:7)": "Cart.pay:11",
    "    at Cart.pay (https://shop.example/assets/main-1a2b.js:1:900)": "Cart.pay:8",
    "    at Cart.pay (/srv/node_modules/x/cart/cart.js:9:7)": "",
    "    at other (/srv/cart.js:9:7)": "",
    "We heard that Connection was lost": "",
    "Connection was lost and found": "",
    "Connection was lost (for good)": "",
    "Error: anything": "",
    "This one is only shown": "",
    [`${"Retried at (<[ ".repeat(12_000)}x`]: "",
  };
  const found = await Promise.all(Object.keys(expected).map(async (log) => (await ask(host, log)).places.join()));
  expect(found).toEqual(Object.values(expected));

  const above = async (log: string) => {
    const { screens, routes } = await ask(host, log);
    return [...screens, ...routes].map(({ name }) => name).toSorted();
  };
  expect(await above("at Shop.Mail.Deliver()")).toEqual(["/checkout", "POST /orders", "POST /refunds"]);
  expect(await above("at Shop.Mail.Deliver()\nat Shop.Mail.Send(String address)")).toEqual(["POST /refunds"]);
  expect(await above("Mail queued for ann")).toEqual(["/checkout", "POST /orders"]);
});

test("every format and encoding gives the same edge, and a bad file gives none", async () => {
  const graph = (await graphOf(PROGRAM)) as Parameters<typeof joinLogs>[0];
  const said = "Placing order 7 for Zoë";
  const plain = `2024-05-01 10:00:00,000 [1] INFO Shop - ${said}\r\nunrelated\r\n`;
  const journal = (MESSAGE) => JSON.stringify({ __REALTIME_TIMESTAMP: "1714557600000000", MESSAGE });
  const zoned = "logs_message 2024-05-01T10:00:00.000Z";
  const local = "logs_message 2024-05-01T10:00:00.000";
  const cases = [
    [plain, local],
    [gzipSync(plain), local],
    [Buffer.from(`\uFEFF${plain}`, "utf16le"), local],
    [Buffer.from(plain, "utf16le").swap16(), local],
    [JSON.stringify({ level: "info", message: said, timestamp: "2024-05-01T12:00:00+02:00" }), zoned],
    [journal([...Buffer.from(`\u001B[32m${said}\u001B[0m`)]), zoned],
    [journal(JSON.stringify({ msg: said })), zoned],
    [JSON.stringify({ "@t": "2024-05-01T10:00:00.0000000Z", "@m": said }), zoned],
    ["Placing order 2031-01-01 10:00:00 for Ann", "logs_message null"],
    [JSON_CONSOLE.split("\n")[0], "logs_template 2026-12-25T17:12:35.462Z"],
    [gzipSync(plain.repeat(50)).subarray(0, -20), ""],
    [Buffer.from(Array.from({ length: 99 }, (_, at) => at % 3)), ""],
  ] as const;
  const joined = await Promise.all(cases.map(([content]) => joinLogs(graph, [logFile("a.log", content)], {})));
  const edges = joined.map((it) => it.graph.emitted_from.map(({ rule, last_seen }) => `${rule} ${last_seen}`).join());
  expect(edges).toEqual(cases.map(([, edge]) => edge));
  expect(joined.slice(-2).map(({ rows }) => rows.map(({ reason }) => reason.split(".")[0]))).toEqual([
    ["The gzip data is damaged or cut short"],
    ["It is binary data, not a log"],
  ]);

  const whole = logFile("b.log", `${TRACE}\n${JSON_CONSOLE}\n${"x".repeat(1_100_000)}\nunrelated`, 65_536);
  const bare = await joinLogs(graph, [whole], { storeSource: false });
  expect(Object.fromEntries(bare.rows.map(({ reason, outcome, count }) => [reason ?? outcome, count]))).toEqual({
    kept: 12,
    frame_outside_estate: 2,
    no_message: 1,
    too_long: 1,
    no_statement_fits: 1,
  });
  expect(JSON.stringify(bare.graph)).not.toContain("Placing order");
  const answer = await ask(await openHost(await publishTables(bare.graph)), TRACE);
  expect(answer.matches.map(({ kind }) => kind)).toEqual(Array(7).fill("frame"));
  expect(answerText("log_source", answer)).toContain("only stack frames can be found");
});
