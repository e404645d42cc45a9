import { expect, test } from "vitest";
import { client, controller, findingsOf, WEB_PROJECT } from "../../../support/findings-of.ts";

const ORDERS = {
  ...WEB_PROJECT,
  "api/Orders.cs": controller(
    "Orders",
    `IDbConnection db;
    [HttpGet] public void List() { db.Execute("dbo.Order_List"); db.Query("SELECT * FROM dbo.NoTable"); }
    [HttpPost] public void Save() {
      db.Execute("dbo.Order_Save");
      db.Execute("dbo.Order_Save");
      db.Execute("sp_who");
    }`,
  ),
};
const DATABASE = { "db/List.sql": "CREATE PROCEDURE dbo.Order_List AS\nEXEC dbo.Audit" };

test("a missing procedure is one error for each caller, at the call; a missing table is none", async () => {
  const { lines, places } = await findingsOf("missing_procedure", {
    ...ORDERS,
    ...DATABASE,
    "api/Made.g.cs": 'class Made { void Run(IDbConnection db) => db.Execute("dbo.Gone"); }',
    "api/tests/Check.cs": 'class Check { void Run(IDbConnection db) => db.Execute("dbo.Gone"); }',
    "api/Old.cs": 'class Old { void Run(IDbConnection db) => db.Execute("dbo.Gone"); }',
  });
  expect(lines).toEqual([
    "warning exact: Old.Run runs dbo.Gone, which no script of the estate defines.",
    "error exact: OrdersController.Save runs dbo.Order_Save, which no script of the estate defines.",
    "error exact: dbo.Order_List runs dbo.Audit, which no script of the estate defines.",
  ]);
  expect(places).toEqual(["Old.cs:1", "Orders.cs:5", "List.sql:2"]);
});

test("no procedure is missing from an estate without any, and one may be from a project that finds none", async () => {
  expect((await findingsOf("missing_procedure", ORDERS)).lines).toEqual([]);
  const { rows } = await findingsOf("missing_procedure", {
    ...ORDERS,
    "db/A.sql": "CREATE PROC dbo.Other AS SELECT 1",
  });
  expect(rows.map(({ severity, confidence }) => `${severity} ${confidence}`)).toEqual([
    "warning possible",
    "warning possible",
  ]);
});

const REQUESTS = client(`
  fetch("/api/orders");
  fetch("/api/orders", { method: "DELETE" });
  fetch("/api/invoices");
  fetch("/connect/token", { method: "POST" });
  fetch("/locales/en.json");
  fetch("https://maps.example.com/api/places");`);

test("a request is an error where the estate's own routes should serve it", async () => {
  expect((await findingsOf("request_without_route", { ...ORDERS, ...REQUESTS })).lines).toEqual([
    "error inferred: main.ts requests DELETE /api/orders, whose path is served only for other verbs.",
    "error inferred: main.ts requests GET /api/invoices, which no route serves.",
    "info possible: main.ts requests POST /connect/token, which no route serves. " +
      "No route starts as it does, so a library or a service outside the estate may answer it.",
  ]);
  expect((await findingsOf("request_without_route", REQUESTS)).lines).toEqual([]);
});

test("a route that could not be read lowers the confidence, and is named", async () => {
  const { lines } = await findingsOf("request_without_route", {
    ...ORDERS,
    ...client('fetch("/api/invoices");'),
    "api/More.cs": `static class More { static void Map(WebApplication app) {
      app.MapGet(Environment.GetEnvironmentVariable("PATH_OF_IT"), () => 1); } }`,
  });
  expect(lines).toEqual([
    "warning possible: main.ts requests GET /api/invoices, which no route serves. " +
      "A route in More.Map could not be read, and may answer it.",
  ]);
});

test("a request that lacks only a route's prefix names that route", async () => {
  const { lines } = await findingsOf("request_without_route", {
    ...ORDERS,
    ...client('fetch("/api/orders"); fetch("/api/orders", { method: "POST" }); fetch("/stock");'),
    "api/Stock.cs": controller("Stock", "[HttpGet] public void List() {}"),
  });
  expect(lines).toEqual([
    "warning possible: main.ts requests GET /stock, which no route serves. " +
      "GET /api/stock differs only by a prefix, which a proxy may add.",
  ]);
});

const SERVICE = {
  ...WEB_PROJECT,
  "api/Pets.cs": controller(
    "Pets",
    `[HttpGet] [HttpGet("all")] public void List() {}
    [HttpDelete("{id}")] public void Remove(int id) {}
    [HttpPut("{id}")] public void Save(int id) {}
    [HttpGet("health")] public void Health() {}`,
  ),
  "api/Partner.cs": controller("Partner", "[HttpGet] public void Read() {}\n[HttpPost] public void Write() {}"),
};

test("a route with no client is a warning only among routes that have one", async () => {
  const { lines } = await findingsOf("route_without_client", {
    ...SERVICE,
    ...client('fetch("/api/pets");'),
    "web/pets.test.ts": 'fetch("/api/pets/1", { method: "PUT" });',
  });
  const outside = "has no client in the estate. Nor has any in its file, so they may serve callers outside.";
  expect(lines).toEqual([
    "warning inferred: DELETE /api/pets/{id} has no client in the estate.",
    `info inferred: GET /api/partner ${outside}`,
    "info inferred: GET /api/pets/all has no client in the estate. Its handler is requested at another route.",
    `info inferred: POST /api/partner ${outside}`,
    "warning inferred: PUT /api/pets/{id} has no client in the estate.",
  ]);
  expect((await findingsOf("route_without_client", SERVICE)).lines).toEqual([]);
});

test("an unresolved request of the same verb puts a route without a client in doubt", async () => {
  const { lines } = await findingsOf("route_without_client", {
    ...SERVICE,
    ...client('fetch("/api/pets"); fetch(localStorage.getItem("next"), { method: "DELETE" });'),
  });
  expect(lines.filter((line) => line.includes("possible"))).toEqual([
    "warning possible: DELETE /api/pets/{id} has no client in the estate. " +
      "The unresolved `DELETE {}` in main.ts could lead to it.",
  ]);
});
