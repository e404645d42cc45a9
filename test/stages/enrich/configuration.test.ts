import { expect, it } from "vitest";
import { graphOf } from "../../support/estate.ts";
import { edgesOf, gapsOf } from "../../support/graph-text.ts";
import { databaseWith, serverWith } from "../../support/servers.ts";

it("sends a base URL to the service that the configuration names", async () => {
  const files = {
    ...serverWith("one", "GET /v2/health"),
    ...serverWith("two", "GET /v2/health"),
    "web/client.ts": `
      export const proxied = () => fetch("https://gateway.example.org/money/health");
      export const named = (settings) => fetch(settings.backend + "/v2/health");
      export const foreign = () => fetch(process.env.MAPS + "/v2/health");`,
  };
  const graph = await graphOf(files, {
    services: [
      { base: "https://gateway.example.org/money", project: "two", path: "/v2" },
      { base: "backend", project: "one/one" },
      { base: "MAPS" },
    ],
  });
  const edges = graph.edges.filter(({ relation }) => relation === "requests");
  expect(
    edges.map((it) => `${graph.symbols[it.source].name} ${graph.symbols[it.target].repo} ${it.confidence}`),
  ).toEqual(["named one exact", "proxied two exact"]);
  expect(gapsOf(graph)).toEqual(["foreign: GET {}/v2/health: host_outside_estate"]);
});

it("follows a configured sink through its wrappers", async () => {
  const files = {
    ...serverWith("api", "GET /pets", "POST /pets"),
    ...databaseWith("Pet_Read"),
    "web/client.ts": `
      import { gateway, other } from "house-library";
      const post = (path) => gateway.call("POST", path);
      export const add = () => post("/pets");
      export const read = () => gateway.run("Pet_Read");
      export const decoy = () => other.call("GET", "/pets");`,
  };
  const graph = await graphOf(files, {
    sinks: [
      { call: "gateway.call", kind: "request", argument: 1, method: 0 },
      { call: "run", kind: "sql" },
    ],
  });
  expect(edgesOf(graph, "requests", "executes")).toEqual([
    "add -requests-> POST /pets",
    "read -executes-> dbo.Pet_Read",
  ]);
});

it("adds a configured edge, which closes the gap that named the setting", async () => {
  const files = { ...serverWith("api", "GET /pets"), "web/client.ts": "export const load = (url) => fetch(url);" };
  expect((await graphOf(files)).gaps.map(({ fix }) => fix)).toEqual(['State the target in "edges".']);
  const graph = await graphOf(files, { edges: [{ from: "load", to: "GET /pets" }] });
  expect([...edgesOf(graph, "requests"), ...gapsOf(graph)]).toEqual(["load -requests-> GET /pets"]);
  await expect(graphOf(files, { edges: [{ from: "gone", to: "GET /pets" }] })).rejects.toThrow(
    '"gone" names no symbol',
  );
});
