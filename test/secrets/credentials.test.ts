import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync, brotliDecompressSync } from "node:zlib";
import { parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { runCompiled } from "../support/compiled.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";
import { standInModel } from "../support/stand-in-model.ts";

// Every planted credential starts with the mark, and goes on with where it was planted.
const MARK = /zq7x\w*/gi;

const WEB = {
  ".env": "API_URL=https://svc:zq7xEnvUrl@api.example.invalid/v1?key=zq7xEnvQuery\nDB_PASSWORD=zq7xEnvValue\n",
  ".env.production": "API_URL=/v1\nSTRIPE=zq7xEnvPlain\n",
  "package.json": '{ "name": "web", "dependencies": { "kit": "git+https://zq7xManifest@example.invalid/kit.git" } }',
  "orders.ts": `const apiKey = "zq7xConstant";
    export const load = () => fetch(process.env.API_URL + "/orders");
    export const rates = () => fetch("https://me:zq7xRequest@rates.example.invalid/latest?api_key=zq7xQuery");
    export const keyed = () => fetch("/reports?token=" + apiKey);
    export const nested = () => fetch("https://hooks.example.invalid/" + apiKey + "/send");
    export function connect(url = "postgres://app:zq7xDefault@db/shop") { console.log("Opening postgres://app:zq7xLogged@db/shop now", url); }`,
};
const API = {
  "Api.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />',
  "appsettings.json": `{ "ConnectionStrings": { "Main": "Server=db;User Id=sa;Password=zq7xSettings" },
    "Pricing": "https://svc:zq7xSettingsUrl@pricing.example.invalid" }`,
  "Web.config": '<configuration><add key="Smtp" value="zq7xWebConfig" /></configuration>',
  "docs/specs/orders.md": "# Orders\n\nConnect with `Server=db;Password=zq7xDocument`. See `Orders.cs`.\n",
  "Orders.cs": `[Route("v1/orders")] public class OrdersController(IConfiguration settings, HttpClient http) : ControllerBase {
    const string Main = "Server=db;User Id=sa;Password=zq7xConnection;Encrypt=true";
    [HttpGet] public object List(string connection = "Server=db;Pwd=zq7xParameter") {
      http.GetAsync(settings["Pricing"] + "/prices");
      return new SqlConnection(Main).Query("dbo.Order_Read", commandType: CommandType.StoredProcedure);
    }
  }`,
};
const DATABASE = {
  "schema.sql": `CREATE TABLE dbo.[Order] (Id int)\nGO\nCREATE LOGIN app WITH PASSWORD = 'zq7xLogin'\nGO
    CREATE PROCEDURE dbo.Order_Read AS SELECT Id FROM dbo.[Order]
    SELECT * FROM OPENROWSET('MSOLEDBSQL', 'Server=old;Uid=sa;Pwd=zq7xRowset', 'SELECT 1')`,
};

async function textOf(file: string) {
  const bytes = readFileSync(file);
  if (file.endsWith(".gz")) return gunzipSync(bytes).toString("latin1");
  if (file.endsWith(".br")) return brotliDecompressSync(bytes).toString("latin1");
  if (!file.endsWith(".parquet")) return bytes.toString("latin1");
  return JSON.stringify(await parquetReadObjects({ file: new Uint8Array(bytes).buffer }));
}

test("no credential reaches a snapshot, the site, a report, an export, a provider or the log", async (context) => {
  const root = folderOf();
  const [web, api, db] = ["web", "api", "db"].map((name) => join(root, name));
  commit(web, WEB);
  git(web, "remote", "add", "origin", "https://me:zq7xRemote@github.com/shop/web.git");
  commit(api, API);
  git(api, "commit", "--allow-empty", "--message=Use Server=db;Password=zq7xCommit");
  commit(db, DATABASE);
  // The provider refuses, and repeats the key that it was sent.
  const model = await standInModel(context, ({ headers }) => ({ status: 401, body: { error: headers.authorization } }));
  const forge = createServer((_, response) => response.writeHead(403).end()).listen(0, "127.0.0.1");
  context.onTestFinished(() => void forge.close());
  await once(forge, "listening");
  const refusing = `http://me:zq7xGitUrl@127.0.0.1:${forge.address().port}`;
  writeFiles(root, {
    "throughline.json": JSON.stringify({ repos: ["web", "api", { url: pathToFileURL(db).href }] }),
    "failing.json": JSON.stringify({ repos: [{ url: `${refusing}/db.git` }] }),
  });
  const env = {
    THROUGHLINE_EMBEDDINGS_URL: model.env.THROUGHLINE_CHAT_URL,
    THROUGHLINE_EMBEDDINGS_MODEL: "stand-in",
    THROUGHLINE_EMBEDDINGS_KEY: "zq7xProviderKey",
    THROUGHLINE_GIT_TOKEN: "zq7xGitToken",
  };

  const said: Record<string, string> = {};
  const run = async (status, ...args) => {
    const result = await runCompiled(root, [...args, "--out", "out"], env);
    expect(result.status, result.stderr).toBe(status);
    said[args.join(" ")] = result.stdout + result.stderr;
  };
  await run(0, "nightly", "--cache", "cache");
  writeFiles(api, { "Orders.cs": API["Orders.cs"].replace("Pwd=zq7xParameter", "Pwd=zq7xEdited") });
  writeFiles(web, { "orders.ts": WEB["orders.ts"].replace("/latest", "/today").replace("/reports", "/sales") });
  await run(0, "diff", "--base", "HEAD", "--cache", "cache", "--json", "--markdown-file", "out/report.md");
  await run(0, "export", "graphml");
  await run(2, "build", "--config", "failing.json", "--cache", "cache");

  for (const entry of readdirSync(join(root, "out"), { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile()) said[file.slice(root.length)] = await textOf(file);
  }
  said.provider = JSON.stringify(model.sent.map(({ body }) => body));
  const leaks = Object.entries(said).flatMap(
    ([where, text]) => text.match(MARK)?.map((it) => `${it} in ${where}`) ?? [],
  );
  expect([...new Set(leaks)]).toEqual([]);
  // The search did see the source, the provider's input and the failure.
  expect(Object.values(said).join()).toContain("Password=**************;Encrypt=true");
  expect(said.provider).toContain("OrdersController");
  expect(said["build --config failing.json --cache cache"]).toContain("Could not fetch");
});
