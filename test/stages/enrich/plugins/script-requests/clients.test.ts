import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { edgesOf, gapsOf, reachedFrom } from "../../../../support/graph-text.ts";
import { databaseWith, stackWith, WEB_PROJECT } from "../../../../support/servers.ts";

const API = stackWith("GET /api/pets", "POST /api/pets", "DELETE /api/pets/{id}", "GET /pets", "GET /api/owners");
const DECOY = `export function decoy() { new Map().get("/api/owners"); }`;

// In each, `list`, `add` and `remove` make one request, and nothing else makes any.
const CLIENTS = {
  "axios, with defaults": `
    import axios from "axios";
    axios.defaults.baseURL = "/api";
    export const list = () => axios.get("/pets");
    export const add = () => axios({ url: "pets", method: "post" });
    export const remove = (id) => axios.request({ url: "/pets/" + id, method: "DELETE" });`,
  "axios, as an instance": `
    import axios from "axios";
    const other = axios.create();
    other.defaults.baseURL = "/other";
    const api = axios.create({ baseURL: "/api/" });
    const send = (verb, url) => api[verb](url);
    export const list = () => api("/pets");
    export const add = () => other.post("/pets", {}, { baseURL: "/api" });
    export const remove = (id) => send("delete", "pets/" + id);`,
  "axios, in a field and a parameter": `
    import axios, { AxiosInstance } from "axios";
    class Client {
      private http: AxiosInstance;
      constructor(base: string) { this.http = axios.create({ baseURL: base }); }
      send(config) { return this.http(config); }
    }
    const client = new Client("/api");
    const drop = (http, id) => http.delete("/pets/" + id);
    export const list = () => client.send({ url: "/pets" });
    export const add = () => client.send({ url: "/pets", method: "post" });
    export const remove = (id) => drop(axios.create({ baseURL: "/api" }), id);`,
  "vue-axios": `
    import Vue from "vue";
    import axios from "axios";
    import VueAxios from "vue-axios";
    Vue.use(VueAxios, axios);
    Vue.axios.defaults.baseURL = "/api";
    export const list = () => Vue.axios.get("pets");
    export function add() { this.$http.post("pets"); }
    export function remove(id) { this.axios.delete("pets/" + id); }`,
  "Nest's HttpService": `
    import { HttpService } from "@nestjs/axios";
    export const list = (http: HttpService) => http.get("/api/pets");
    export const add = (http: HttpService) => http.axiosRef.post("/api/pets");
    export const remove = (http: HttpService, id) => http.delete("/api/pets/" + id);`,
  superagent: `
    import plain from "superagent";
    import promised from "superagent-promise";
    const agent = promised(plain, Promise);
    export const list = () => plain.get("/api/pets").get("/api/owners");
    export const add = () => plain("POST", "/api/pets");
    export const remove = (id) => agent.del("/api/pets/" + id);`,
  ky: `
    import ky from "ky";
    const api = ky.create({ prefixUrl: "/api" }).extend({ retry: 1 });
    export const list = () => api.get("pets").json();
    export const add = () => api("pets", { method: "post" });
    export const remove = (id) => ky.delete("/api/pets/" + id);`,
  jQuery: `
    export const list = () => { $.getJSON("/api/pets"); $("a").get("/api/owners"); };
    export function add() { (function ($) { $.post("/api/pets", {}); })(jQuery); }
    export const remove = (id) => jQuery.ajax({ url: "/api/pets/" + id, type: "DELETE" });`,
  "Nuxt's $fetch": `
    const api = $fetch.create({ baseURL: "/api" });
    export const list = () => useFetch(() => "/api/pets");
    export const add = () => api("/pets", { method: "POST" });
    export const remove = (id) => $fetch("/api/pets/" + id, { method: "DELETE" });`,
  "Angular, with a functional interceptor": `
    import { inject } from "@angular/core";
    import { HttpClient, HttpRequest, httpResource, withInterceptors } from "@angular/common/http";
    const environment = { api: "/api" };
    const prefix = (req, next) => next(req.clone({ url: environment.api + req.url }));
    const unused = (req, next) => next(req.clone({ url: "/unused" + req.url }));
    export const providers = [withInterceptors([prefix])];
    export const list = () => httpResource(() => "/pets");
    export const add = () => inject(HttpClient).request(new HttpRequest("POST", "/pets", {}));
    export const remove = (http: HttpClient, id) => http.request("delete", "/pets/" + id);`,
  "Angular, with a class interceptor": `
    import { NgModule } from "@angular/core";
    import { HttpClient, HttpRequest, HTTP_INTERCEPTORS } from "@angular/common/http";
    class Prefix { intercept(req: HttpRequest<any>, next) { return next.handle(req.clone({ url: "/api/" + req.url })); } }
    @NgModule({ providers: [{ provide: HTTP_INTERCEPTORS, useClass: Prefix, multi: true }] })
    export class App {}
    class Api { constructor(private http: HttpClient) {} read(url) { return this.http.get(url); } }
    export const list = (api: Api) => api.read("pets");
    export const add = (http: HttpClient) => http.post("pets", {});
    export const remove = (http: HttpClient, id) => http.delete("pets/" + id);`,
  "openapi-fetch": `
    import createClient from "openapi-fetch";
    const client = createClient({ baseUrl: "/api" });
    const { POST } = client;
    export const list = () => client.GET("/pets");
    export const add = () => POST("/pets", {});
    export const remove = (id) => client.DELETE("/pets/{id}", { params: { path: { id } } });`,
  NSwag: `
    class Client {
      private http: { fetch(url: RequestInfo, init?: RequestInit): Promise<Response> };
      private baseUrl: string;
      constructor(baseUrl?: string, http?: any) { this.http = http ? http : window as any; this.baseUrl = baseUrl ?? ""; }
      send(verb: string, path: string, id?: number) {
        let url_ = this.baseUrl + path;
        url_ = url_.replace("{id}", encodeURIComponent("" + id));
        url_ = url_.replace(/[?&]$/, "");
        return this.http.fetch(url_, { method: verb });
      }
    }
    export const list = () => new Client().send("GET", "/api/pets?");
    export const add = () => new Client().send("POST", "/api/pets");
    export const remove = (id) => new Client().send("DELETE", "/api/pets/{id}", id);`,
  "OpenAPI Generator, for axios": `
    // Made by OpenAPI Generator.
    function parts(verb, localVarPath, options) {
      const localVarUrlObj = new URL(localVarPath, "https://example.com");
      const localVarRequestOptions = { method: verb, ...options };
      return { url: localVarUrlObj, options: localVarRequestOptions };
    }
    export const list = (options) => parts("GET", "/api/pets", options);
    export const add = (options) => parts("POST", "/api/pets", options);
    export const remove = (id) => parts("DELETE", "/api/pets/{id}".replace("{id}", String(id)));`,
  "hey-api and openapi-typescript-codegen": `
    // Made by @hey-api/openapi-ts
    import { client, request } from "@hey-api/client-fetch";
    export const list = (options) => (options?.client ?? client).get({ url: "/api/pets", ...options });
    export const add = () => request({ BASE: "/api" }, { method: "POST", url: "/pets" });
    export const remove = (options) => (options.client ?? client).delete({ ...options, url: "/api/pets/{id}" });`,
};

it.each(Object.entries(CLIENTS))("finds the routes of %s", async (_, source) => {
  const graph = await graphOf({ ...API, "web/client.ts": `${source}\n${DECOY}` });
  expect(edgesOf(graph, "requests").map((edge) => edge.replace(" (inferred)", ""))).toEqual([
    "add -requests-> POST /api/pets",
    "list -requests-> GET /api/pets",
    "remove -requests-> DELETE /api/pets/{id}",
  ]);
  expect(reachedFrom(graph, "remove", ["table"])).toEqual(["dbo.delete_api_pets_id"]);
  expect(gapsOf(graph)).toEqual([]);
});

it("takes a parameter named fetch for the real one only where SvelteKit passes it", async () => {
  const load = (name: string) => `export const ${name} = ({ fetch }) => fetch("/api/pets");`;
  const graph = await graphOf({ ...API, "web/src/routes/+page.js": load("load"), "web/src/other.js": load("decoy") });
  expect(edgesOf(graph, "requests")).toEqual(["load -requests-> GET /api/pets"]);
});

it("takes an SWR key for the address only where the fetcher is given it", async () => {
  const graph = await graphOf({
    ...API,
    "web/hooks.ts": `
      import useSWR from "swr";
      export const list = (ready) => useSWR(ready ? "/api/pets" : null);
      export const decoy = () => useSWR("/api/owners", () => 1);`,
  });
  expect(edgesOf(graph, "requests")).toEqual(["list -requests-> GET /api/pets"]);
});

it("follows a generated operation to its procedure, and leaves the shared runtime out", async () => {
  const graph = await graphOf({
    ...databaseWith("Pet_Read", "Pet_Delete"),
    "api/api.csproj": WEB_PROJECT,
    "api/PetsController.cs": `
      using Dapper;
      public class PetsController(IDbConnection db) : ControllerBase {
        [HttpGet("/pets")] public void List() => db.Query("dbo.Pet_Read", commandType: CommandType.StoredProcedure);
        [HttpDelete("/pets")] public void Clear() => db.Execute("dbo.Pet_Delete", commandType: CommandType.StoredProcedure);
      }`,
    "web/runtime.ts": `// Made by OpenAPI Generator.
      export class BaseAPI { request(context) { return fetch(JSON.parse(context)); } }`,
    "web/apis/pets.ts": `// Made by OpenAPI Generator.
      import { BaseAPI } from "../runtime";
      export class PetsApi extends BaseAPI {
        list(overrides) { return this.request({ path: "/pets", method: "GET" }, overrides); }
        clear(overrides) { return this.request({ path: "/pets", method: "DELETE" }, overrides); }
      }`,
    "web/page.ts": `import { PetsApi } from "./apis/pets"; export const show = () => new PetsApi().list();`,
  });
  expect(reachedFrom(graph, "show")).toEqual(["GET /pets", "dbo.Pet_Read"]);
  expect(gapsOf(graph)).toEqual([]);
});
