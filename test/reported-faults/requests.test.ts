import { expect, test } from "vitest";
import { graphOf } from "../support/estate.ts";
import { client } from "../support/findings-of.ts";
import { edgesOf, namesOf } from "../support/graph-text.ts";
import { serverWith } from "../support/servers.ts";

test("URL in a constant", async () => {
  const graph = await graphOf({
    ...serverWith("api", "GET /api/pets", "PUT /api/pets"),
    ...client(`const P = "/api/pets";\nexport function save() { fetch(P, { method: "PUT" }); }`),
  });
  expect(edgesOf(graph, "requests")).toEqual(["save -requests-> PUT /api/pets"]);
});

test("template against parameter", async () => {
  const graph = await graphOf({
    ...serverWith("api", "GET /pets/{petId:int}", "GET /pets/recent"),
    ...client("export function load(id) { fetch(`/pets/${id}`); }"),
  });
  expect(edgesOf(graph, "requests")).toEqual(["load -requests-> GET /pets/{petId}"]);
});

test("same path, two services", async () => {
  const { edges, symbols } = await graphOf({
    ...serverWith("billing", "GET /health"),
    ...serverWith("stock", "GET /health"),
    ...client(`export function named() { fetch("http://billing/health"); }
      export function unnamed() { fetch("/health"); }`),
  });
  const requests = edges.filter(({ relation }) => relation === "requests");
  expect(
    requests.map(({ source, target, confidence }) => [
      symbols[source].name,
      symbols[target].id,
      confidence === "possible",
    ]),
  ).toEqual([
    ["named", "http billing/billing GET /health", false],
    ["unnamed", "http billing/billing GET /health", true],
    ["unnamed", "http stock/stock GET /health", true],
  ]);
});

test("prefix at the mount", async () => {
  const router = (path) =>
    `import { Router } from "express";\nconst router = Router();\nrouter.get("${path}", () => {});\n`;
  const graph = await graphOf({
    "api/package.json": '{ "dependencies": { "express": "*" } }',
    "api/pets.ts": `${router("/pets")}export default router;`,
    "api/vets.ts": `${router("/vets")}export default router;`,
    "api/owners.ts": `${router("/owners")}export { router as owners };`,
    "api/main.ts": `import express from "express";
      import pets from "./pets";
      import vets from "./vets";
      import { owners } from "./owners";
      const app = express();
      app.use("/api", pets, vets, owners);
      app.get("/health", () => {});`,
  });
  expect(namesOf(graph, "route")).toEqual(["GET /api/owners", "GET /api/pets", "GET /api/vets", "GET /health"]);
});
