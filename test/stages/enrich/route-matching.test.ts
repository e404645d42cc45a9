import { expect, it } from "vitest";
import { graphOf } from "../../support/estate.ts";
import { edgesOf, gapsOf } from "../../support/graph-text.ts";
import { serverWith } from "../../support/servers.ts";

async function requests(servers, code, more = {}) {
  const graph = await graphOf({ ...servers, ...more, "web/client.ts": code });
  return [...edgesOf(graph, "requests"), ...gapsOf(graph)];
}

it("reads a URL in a constant, with its verb", async () => {
  const server = serverWith("api", "GET /api/pets", "PUT /api/pets");
  expect(
    await requests(server, `const P = "/api/pets"; export const save = () => fetch(P, { method: "PUT" });`),
  ).toEqual(["save -requests-> PUT /api/pets"]);
});

it("matches a hole to a parameter, and a literal to a literal first", async () => {
  const code = `
    export const one = (id) => fetch(\`/pets/\${id}\`);
    export const recent = () => fetch("/Pets/RECENT/?take=5");`;
  expect(await requests(serverWith("api", "GET /pets/{petId:int}", "GET /pets/recent"), code)).toEqual([
    "one -requests-> GET /pets/{petId}",
    "recent -requests-> GET /pets/recent",
  ]);
});

it("picks, of two services with one path, the one that the base URL names, else both", async () => {
  const graph = await graphOf({
    ...serverWith("billing", "GET /health"),
    ...serverWith("stock", "GET /health"),
    "stock/Properties/launchSettings.json": `{ "profiles": { "http": { "applicationUrl": "http://localhost:5210" } } }`,
    "web/.env": "SERVER=http://user:secret@localhost:5210",
    "web/client.ts": `
      export const byHost = () => fetch("http://billing/health");
      export const byPort = () => fetch(process.env.SERVER + "/health");
      export const byName = () => fetch(process.env.BILLING_URL + "/health");
      export const either = () => fetch("/health");`,
  });
  const edges = graph.edges.filter(({ relation }) => relation === "requests");
  expect(
    edges.map((it) => `${graph.symbols[it.source].name} ${graph.symbols[it.target].repo} ${it.confidence}`),
  ).toEqual([
    "byHost billing inferred",
    "byName billing inferred",
    "byPort stock inferred",
    "either billing possible",
    "either stock possible",
  ]);
});

it("infers a base path that only one side has from all the requests", async () => {
  const code = (base) => `
    export const pets = () => fetch(${base} + "/pets");
    export const owners = () => fetch(${base} + "/owners");`;
  expect(await requests(serverWith("api", "GET /pets", "GET /owners"), code('"/shelter"'))).toEqual([
    "owners -requests-> GET /owners (inferred)",
    "pets -requests-> GET /pets (inferred)",
  ]);
  expect(
    await requests(serverWith("api", "GET /shelter/pets", "GET /shelter/owners"), code("process.env.BASE")),
  ).toEqual(["owners -requests-> GET /shelter/owners (inferred)", "pets -requests-> GET /shelter/pets (inferred)"]);
});

it("joins a test's request to its route, and makes no gap of one that has none", async () => {
  const test = {
    "web/pets.test.ts": `
      const get = (path) => fetch(path);
      export const lists = () => get("/pets");
      export const mocked = () => get("/stand-in");`,
  };
  expect(await requests(serverWith("api", "GET /pets", "GET /owners"), "", test)).toEqual([
    "lists -requests-> GET /pets",
  ]);
});

it("guesses no route that shares no text with the request", async () => {
  const code = "export const send = (id) => fetch(`/sends/${id}`);";
  expect(await requests(serverWith("api", "GET /{host}/icon"), code)).toEqual(["send: GET /sends/{}: no_such_route"]);
});

it("does not take a chance match on somebody else's host", async () => {
  const code = `
    export const user = (id) => fetch("https://forge.example.org/users/" + id);
    export const stars = () => fetch("https://forge.example.org/stars");
    export const forks = () => fetch("https://forge.example.org/forks");`;
  expect(await requests(serverWith("api", "GET /users/{id}"), code)).toEqual([
    "forks: GET //forge.example.org/forks: host_outside_estate",
    "stars: GET //forge.example.org/stars: host_outside_estate",
    "user: GET //forge.example.org/users/{}: host_outside_estate",
  ]);
});
