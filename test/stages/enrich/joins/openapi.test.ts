import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runDiff } from "../../../../pipeline/run-diff.ts";
import { locateRepos } from "../../../../pipeline/sources/locate-repos.ts";
import { enrich } from "../../../../pipeline/stages/enrich/enrich.ts";
import { extractWith } from "../../../../pipeline/stages/extract/extract.ts";
import { IMPORT_READERS } from "../../../../pipeline/stages/extract/imports/import-readers.ts";
import { joinImports } from "../../../../pipeline/stages/merge/imports/join-imports.ts";
import { merge } from "../../../../pipeline/stages/merge/merge.ts";
import { reachability } from "../../../../pipeline/stages/reachability/reachability.ts";
import type { Config } from "../../../../schemas/config.ts";
import { estateOfFolders, type Files, runJob } from "../../../support/estate.ts";
import { client, controller, WEB_PROJECT } from "../../../support/findings-of.ts";
import { commit, folderOf, writeFiles } from "../../../support/folders.ts";
import { edgesOf, gapsOf, namesOf } from "../../../support/graph-text.ts";

type Imports = NonNullable<Config["imports"]>;

const openapi = (repo: string, path: string, project?: string) => ({ repo, kind: "openapi" as const, path, project });

/** Each operation is `VERB path` and perhaps an id. */
function document(operations: string[], server = "/") {
  const paths: Record<string, object> = {};
  for (const [verb, path, operationId] of operations.map((it) => it.split(" ")))
    paths[path] = { ...paths[path], [verb.toLowerCase()]: { operationId } };
  return JSON.stringify({ openapi: "3.0.3", servers: [{ url: server }], paths }, null, 1);
}

async function build(files: Files, imports: Imports) {
  const root = folderOf(files);
  const config = { imports };
  const read = await estateOfFolders(
    readdirSync(root, { withFileTypes: true }).flatMap((it) => (it.isDirectory() ? join(root, it.name) : [])),
    config,
  );
  const native = merge(read, await extractWith(read, runJob), config);
  const { estate, bound, rows } = await joinImports({ estate: read, bound: native }, IMPORT_READERS);
  const { graph, operations } = enrich(estate, bound, config);
  return {
    graph,
    counts: [...rows, ...operations].map((it) => `${it.name}: ${it.count} ${it.outcome} ${it.reason}`).toSorted(),
    findings: reachability(graph, bound, config)
      .filter(({ rule, file }) => rule.endsWith("_route") || graph.files[file].language === "openapi")
      .map(({ severity, message }) => `${severity}: ${message}`),
    places: graph.symbols
      .filter(({ kind }) => kind === "route")
      .map(({ name, file, line }) => `${name} ${graph.files[file].path}:${line}`)
      .toSorted(),
  };
}

test("reads servers at three levels and local references, and accounts for what it cannot follow", async () => {
  const { places, counts } = await build(
    {
      "outside.yaml": "get: {}",
      ...client("export {};"),
      "web/api/main.yaml": `openapi: 3.2.0
servers:
  - url: "{scheme}://user:hunter22@pets.example/{version}"
    variables: { scheme: { default: https }, version: { default: v1, enum: [v2, v1] } }
x-shared: &shared
  delete: {}
paths:
  /pets:
    get: {}
    post:
      servers: [{ url: /write }]
    query: {}
    additionalOperations:
      COPY: {}
  /pets/{id}:
    servers: [{ url: "http://localhost:8000/one/" }]
    <<: *shared
  /owners: { $ref: "../parts/two%20words.yaml#/paths/~1owners" }
  /loop: { $ref: "#/paths/~1loop" }
  /remote: { $ref: "https://pets.example/item.yaml" }
  /escape: { $ref: "../../outside.yaml" }
  /lost: { $ref: "#/nothing" }
  x-note: { get: {} }
webhooks:
  born: { post: {} }
`,
      "web/parts/two words.yaml": "paths:\n  /owners:\n    put: {}\n",
      "web/api/old.json": Buffer.from(
        '\uFEFF{ "swagger": "2.0", "basePath": "/old", // note\r\n"paths": { "/a?b=c": {\r\n"get": {}, } } }',
        "utf16le",
      ),
      "web/api/broken.yaml": "openapi: 3.0.0\npaths: [secret",
      "web/api/deep.json": "[".repeat(100_000),
      "web/api/other.json": "{}",
    },
    [openapi("web", "api/*")],
  );
  expect(places).toEqual([
    "COPY /v1/pets api/main.yaml:14",
    "DELETE /one/pets/{id} api/main.yaml:6",
    "GET /old/a api/old.json:3",
    "GET /v1/pets api/main.yaml:9",
    "POST /write/pets api/main.yaml:10",
    "PUT /v1/owners parts/two words.yaml:3",
    "QUERY /v1/pets api/main.yaml:12",
  ]);
  expect(counts).toEqual([
    expect.stringMatching(/^api\/broken.yaml: 1 dropped api\/broken.yaml is not valid YAML: \w+ on line 2/),
    expect.stringContaining("api/deep.json is nested too deeply"),
    "api/main.yaml: 1 dropped reference_cycle",
    "api/main.yaml: 1 dropped reference_not_found",
    "api/main.yaml: 1 dropped reference_not_local",
    "api/main.yaml: 1 dropped referenced_file_not_in_repository",
    "api/main.yaml: 1 dropped webhook",
    "api/main.yaml: 6 kept null",
    "api/old.json: 1 kept null",
    expect.stringMatching(/^api\/other.json: 1 dropped .*not an OpenAPI 3 or Swagger 2 document. Looked for/),
  ]);
});

const ORDERS = controller(
  "Orders",
  `[HttpGet] public void List() {} [HttpGet("{id:int}")] public void Find(int id) {} [HttpPost] public void Add() {}
  [HttpDelete("{id}")] public void Remove(int id) {} [HttpGet("/api/v2/orders")] public void Next() {}
  [HttpGet("/internal/flush")] public void Flush() {}
  [HttpGet("debug"), ApiExplorerSettings(IgnoreApi = true)] public void Debug() {}`,
);
const ORDERS_DOCUMENT = document(
  ["GET /orders", "GET /orders/{orderId}", "POST /orders", "PUT /orders/{orderId}"],
  "https://shop.example/gateway",
);
const TWO_SERVICES = {
  "shop/A/A.csproj": WEB_PROJECT["api/Api.csproj"],
  "shop/A/Orders.cs": ORDERS,
  "shop/B/B.csproj": WEB_PROJECT["api/Api.csproj"],
  "shop/B/Orders.cs": ORDERS,
  "shop/B/openapi.json": ORDERS_DOCUMENT,
  ...client('fetch("https://shop.example/gateway/orders/7");'),
};

test.each([
  [undefined, "shop/B"],
  ["A", "shop/A"],
])("joins the routes of one project (given: %s), and reports what one side lacks", async (project, expected) => {
  const { graph, counts, findings } = await build(TWO_SERVICES, [openapi("shop", "B/openapi.json", project)]);
  const documented = graph.edges.filter(({ rule }) => rule === "openapi").map(({ target }) => graph.symbols[target].id);
  expect(documented).toEqual(
    ["GET /api/orders", "GET /api/orders/{}", "POST /api/orders"].map((it) => `http ${expected} ${it}`),
  );
  expect(namesOf(graph, "route")).toHaveLength(15);
  const requested = graph.edges
    .filter(({ relation }) => relation === "requests")
    .map(({ target }) => graph.symbols[target].id);
  expect(requested).toEqual([`http ${expected} GET /api/orders/{}`]);
  expect(counts).toEqual(["B/openapi.json: 1 kept not_in_source", "B/openapi.json: 3 merged route_in_source"]);
  expect(findings).toEqual([
    "warning: PUT /gateway/orders/{orderId} is in the OpenAPI document, but not in the source of its service.",
    "warning: DELETE /api/orders/{id} is not in B/openapi.json.",
  ]);
});

test("an outside API gets the requests that name it, and no others", async () => {
  const { graph, findings } = await build(
    {
      ...WEB_PROJECT,
      "api/Users.cs": controller("Users", '[HttpGet("{id}")] public void Find(string id) {}'),
      "api/payco.json": document(
        ["GET /users/me", "GET /users/{user}", "GET /users", "POST /charges", "POST /refunds"],
        "https://api.payco.com/api",
      ),
      ...client(`export function own() { fetch("/api/users/me"); }
        export function lost() { fetch("/api/users"); }
        export function hosted() { fetch("https://api.payco.com/api/users/me"); }
        export function named() { fetch(process.env.PAYCO_URL + "/charges", { method: "POST" }); }
        export function unknown() { fetch("https://api.payco.com/api/disputes"); }
        export function decoy() { fetch("https://api.other.com/api/refunds", { method: "POST" }); }
        own(); lost();`),
    },
    [openapi("api", "payco.json")],
  );
  expect(edgesOf(graph, "requests")).toEqual([
    "hosted -requests-> GET /api/users/me",
    "named -requests-> POST /api/charges (inferred)",
    "own -requests-> GET /api/users/{id}",
  ]);
  expect(gapsOf(graph)).toEqual([
    "decoy: POST //api.other.com/api/refunds: host_outside_estate",
    "lost: GET /api/users: no_such_route",
    "unknown: GET //api.payco.com/api/disputes: not_in_api_document",
  ]);
  expect(findings).toEqual(["error: lost requests GET /api/users, which no route serves."]);
});

test("a route leads to the one imported function that its operationId names", async () => {
  const functions = [
    ["pets.py", "list_pets"],
    ["pets.py", "create"],
    ["owners.py", "create"],
    ["owners.py", "read_owner"],
  ];
  const nodes = functions.map(([file, name], index) => ({
    id: `n${index}`,
    label: `${name}()`,
    file_type: "code",
    source_file: file,
    source_location: `L${(index % 2) + 1}`,
  }));
  const { graph, places } = await build(
    {
      ...client('export function show() { fetch("/pets"); }'),
      "pets/pets.py": "def list_pets(): pass\ndef create(): pass\n",
      "pets/owners.py": "def create(): pass\ndef read_owner(): pass\n",
      "pets/graph.json": JSON.stringify({ nodes, links: [] }),
      "pets/openapi.json": document([
        "GET /pets listPets",
        "POST /pets app.pets.create",
        "POST /owners create",
        "GET /owners/{id} read_owner_owners__id__get",
      ]),
    },
    [openapi("pets", "openapi.json"), { repo: "pets", kind: "graphify", path: "graph.json" }],
  );
  expect(edgesOf(graph, "requests", "handled_by")).toEqual([
    "GET /owners/{id} -handled_by-> read_owner (inferred)",
    "GET /pets -handled_by-> list_pets (inferred)",
    "POST /pets -handled_by-> create (inferred)",
    "show -requests-> GET /pets (inferred)",
  ]);
  expect(places).toContain("POST /pets pets.py:2");
});

test("a diff that removes an operation reports the requests that it breaks", async () => {
  const root = folderOf();
  const repo = join(root, "web");
  commit(repo, {
    "main.ts":
      'export function show() { fetch("/pets"); }\nexport function add() { fetch("/pets", { method: "POST" }); }',
    "openapi.json": document(["GET /pets", "POST /pets", "GET /unused"]),
  });
  writeFiles(repo, { "openapi.json": document(["GET /pets"]) });
  const quiet = { started() {}, advanced() {}, finished() {} };
  const diff = await runDiff(
    {
      repos: locateRepos([repo], root),
      config: { imports: [openapi("web", "openapi.json")] },
      outFolder: join(root, "out"),
      cacheFolder: join(root, "cache"),
      workers: 1,
      baseRef: "HEAD",
      companions: new Map(),
      settingsFiles: [],
      absent: [],
      changing: new Set(["web"]),
    },
    quiet,
  );
  expect(diff.brokenContracts).toMatchObject([
    { kind: "route_removed", name: "POST /pets", callers: [{ name: "add" }] },
  ]);
});
