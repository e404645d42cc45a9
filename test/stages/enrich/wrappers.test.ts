import { describe, expect, it } from "vitest";
import { graphOf } from "../../support/estate.ts";
import { edgesOf, gapsOf, reachedFrom, wrappersFrom } from "../../support/graph-text.ts";
import { databaseWith, serverWith, WEB_PROJECT } from "../../support/servers.ts";

const PETS = serverWith(
  "api",
  "GET /pets",
  "POST /pets",
  "GET /pets/{id}",
  "PUT /pets/{id}",
  "POST /pets/{id}",
  "GET /owners",
  "GET /owners/{id}",
);

async function requestsIn(code) {
  const graph = await graphOf({ ...PETS, "web/client.ts": code });
  return [...edgesOf(graph, "requests"), ...gapsOf(graph)];
}

describe("request wrappers", () => {
  it("puts the edge at the call that fixes the target, with the wrappers as via", async () => {
    const graph = await graphOf({
      ...PETS,
      "web/client.ts": `
        function send(options: { path: string; method?: string }) {
          return fetch(new Request("http://localhost:5000" + options.path, { method: options.method || "get" }));
        }
        const post = (path: string) => send({ path, method: "post" });
        export function addPet() { return post("/pets"); }
        export function owners() { return send({ path: "/owners" }); }`,
    });
    expect(edgesOf(graph, "requests")).toEqual(["addPet -requests-> POST /pets", "owners -requests-> GET /owners"]);
    expect(wrappersFrom(graph, "addPet")).toEqual([["post", "send"]]);
    expect(reachedFrom(graph, "addPet")).toEqual(["POST /pets"]);
    expect(gapsOf(graph)).toEqual([]);
  });

  it("puts the edge at the caller even where only one route could be meant", async () => {
    const graph = await graphOf({
      ...serverWith("api", "PUT /api/user"),
      "web/client.ts": `const put = (name) => fetch("/api/" + name, { method: "PUT" }); export const save = () => put("user");`,
    });
    expect(edgesOf(graph, "requests")).toEqual(["save -requests-> PUT /api/user"]);
  });

  it("leaves the edge where only an id is missing", async () => {
    expect(
      await requestsIn(`const pet = (id) => fetch(\`/pets/\${id}\`); export const first = () => pet("1");`),
    ).toEqual(["pet -requests-> GET /pets/{id}"]);
  });

  it("keeps a verb with its path", async () => {
    const code = `
      export function save(pet) {
        const method = pet.id ? "PUT" : "POST";
        let url = "/pets";
        if (pet.id) url += "/" + pet.id;
        return fetch(url, { method });
      }`;
    expect(await requestsIn(code)).toEqual(["save -requests-> POST /pets", "save -requests-> PUT /pets/{id}"]);
  });

  it("takes only the branch that the arguments select", async () => {
    const code = `
      function call(verb: string, url: string) {
        switch (verb) {
          case "read": return fetch(url);
          case "add": return fetch(url, { method: "POST" });
        }
      }
      export const add = () => call("add", "/pets");`;
    expect(await requestsIn(code)).toEqual(["add -requests-> POST /pets"]);
  });

  it("does not rule out a branch on state that may have changed", async () => {
    const code = `
      export class Form {
        dirty = false;
        save(items) {
          let count = 0;
          for (const item of items) count++;
          if (count == 0 || !this.dirty) return;
          fetch("/pets", { method: "POST" });
        }
      }`;
    expect(await requestsIn(code)).toEqual(["Form.save -requests-> POST /pets"]);
  });

  it("tells apart the objects of one class", async () => {
    const code = `
      class Resource {
        constructor(private path: string) {}
        one(id: string) { return fetch(\`\${this.path}/\${id}\`); }
      }
      const pets = new Resource("/pets");
      const owners = new Resource("/owners");
      export const pet = (id) => pets.one(id);
      export const owner = (id) => owners.one(id);`;
    expect(await requestsIn(code)).toEqual(["owner -requests-> GET /owners/{id}", "pet -requests-> GET /pets/{id}"]);
  });

  it("tells apart the closures of one factory", async () => {
    const code = `
      function resource(name: string) { return { all: () => fetch("/" + name) }; }
      const pets = resource("pets");
      const owners = resource("owners");
      export const listPets = () => pets.all();
      export function listOwners() { const { all } = owners; return all(); }`;
    expect(await requestsIn(code)).toEqual(["listOwners -requests-> GET /owners", "listPets -requests-> GET /pets"]);
  });

  it("runs only the functions of a hook that its user calls", async () => {
    const graph = await graphOf({
      ...PETS,
      "web/hook.ts": `
        function usePets() {
          const list = () => fetch("/pets");
          const add = () => fetch("/pets", { method: "POST" });
          return { list, add };
        }
        export function List() { const { list } = usePets(); list(); }
        export function Form() { const { add } = usePets(); add(); }`,
    });
    expect(reachedFrom(graph, "List")).toEqual(["GET /pets"]);
  });

  it("follows a URL through a function that adds a query", async () => {
    const code = `
      function paged(url: string, page?: number) { if (page != null) url += "?page=" + page; return url; }
      export const list = (page) => fetch(paged("/pets", page));`;
    expect(await requestsIn(code)).toEqual(["list -requests-> GET /pets"]);
  });

  it("says what it cannot tell", async () => {
    const code = `
      export const anything = (url: string) => fetch(url);
      export const missing = () => fetch("/vets");
      export const wrongVerb = () => fetch("/owners", { method: "DELETE" });
      export const foreign = () => fetch("https://maps.example.org/tiles");
      export const decoy = (cache) => cache.fetch("/pets");`;
    expect(await requestsIn(code)).toEqual([
      "anything: GET {}: url_not_fixed",
      "foreign: GET //maps.example.org/tiles: host_outside_estate",
      "missing: GET /vets: no_such_route",
      "wrongVerb: DELETE /owners: verb_not_served",
    ]);
  });

  it("sees a wrapper's arguments through call()", async () => {
    const code = `
      import { call } from "redux-saga/effects";
      function get(url: string) { return fetch(url); }
      export function* pets() { yield call(get, "/pets"); }
      export function owners() { return get.call(null, "/owners"); }`;
    expect(await requestsIn(code)).toEqual(["owners -requests-> GET /owners", "pets -requests-> GET /pets"]);
  });

  it("follows options that a library merges, in a function that a factory returns", async () => {
    const code = `
      import { merge } from "lodash-es";
      function createRequest(defaults) {
        return (config) => { const all = merge({}, defaults, config); return fetch(all.url, all); };
      }
      const request = createRequest({ method: "GET" });
      export const add = () => request({ url: "/pets", method: "POST" });
      export const owners = () => request({ url: "/owners" });`;
    expect(await requestsIn(code)).toEqual(["add -requests-> POST /pets", "owners -requests-> GET /owners"]);
  });

  it("ends on objects that are spread from themselves", async () => {
    const code = `
      let options: any = { method: "POST" };
      export function quiet() { options = { ...options, mode: "cors" }; }
      export function loud() { options = { ...options, ...more() }; }
      const more = (): any => ({ ...more(), ...options });
      export const add = () => fetch("/pets", options);`;
    expect(await requestsIn(code)).toContain("add -requests-> POST /pets");
  });

  it("ends on recursion and on strings that double", async () => {
    const code = `
      const grow = (text: string): string => grow(text + text);
      function retry(url: string): unknown { return fetch(url).catch(() => retry(url)); }
      export const list = () => retry("/pets");
      export const wild = () => fetch(grow("a"));`;
    expect(await requestsIn(code)).toEqual(["list -requests-> GET /pets", "wild: GET {}: url_not_fixed"]);
  });
});

describe("procedure wrappers", () => {
  const dataLayer = (code) => ({
    ...databaseWith("Order_Read", "Order_Save", "User_Read", "User_Save", "Person_Save"),
    "api/api.csproj": WEB_PROJECT,
    "api/Data.cs": `using System.Data; using Dapper;\npublic class Order {} public class User {}\n${code}`,
  });

  it("composes a name across two wrappers", async () => {
    const graph = await graphOf(
      dataLayer(`
        public class Db { IDbConnection connection; public void Run(string name) => connection.Execute(name); }
        public class Store(Db db) { public void Load(string entity) => db.Run($"{entity}_Read"); }
        public class Orders(Store store) { public void Find() => store.Load("Order"); }`),
    );
    expect(edgesOf(graph, "executes")).toEqual(["Orders.Find -executes-> dbo.Order_Read"]);
    expect(wrappersFrom(graph, "Orders.Find")).toEqual([["Store.Load", "Db.Run"]]);
    expect(gapsOf(graph)).toEqual([]);
  });

  it("keeps the receiver's class through a generic base and its calls to itself", async () => {
    const graph = await graphOf(
      dataLayer(`
        public interface IRepository<T> { void Upsert(T item); }
        public interface IOrderRepository : IRepository<Order> {}
        public interface IUserRepository : IRepository<User> {}
        public abstract class Repository<T> : IRepository<T> {
          IDbConnection connection;
          protected Repository(string table = null) { if (!string.IsNullOrEmpty(table)) Table = table; }
          protected string Table { get; } = typeof(T).Name;
          public void Upsert(T item) => Save(item);
          public virtual void Save(T item) => connection.Execute($"[dbo].[{Table}_Save]", item);
        }
        public class OrderRepository : Repository<Order>, IOrderRepository {}
        public class UserRepository : Repository<User>, IUserRepository { public UserRepository() : base("Person") {} }
        public class Checkout(IOrderRepository orders) { public void Pay() => orders.Upsert(new Order()); }
        public class SignUp(IUserRepository users) { public void Join() => users.Upsert(new User()); }`),
    );
    expect(edgesOf(graph, "executes")).toEqual([
      "OrderRepository.Save -executes-> dbo.Order_Save",
      "UserRepository.Save -executes-> dbo.Person_Save",
    ]);
    expect(reachedFrom(graph, "Checkout.Pay")).toEqual(["dbo.Order_Save"]);
    expect(reachedFrom(graph, "SignUp.Join")).toEqual(["dbo.Person_Save"]);
    expect(gapsOf(graph)).toEqual([]);
  });

  it("takes a type argument from the receiver or from the call", async () => {
    const graph = await graphOf(
      dataLayer(`
        public interface IStore<T> { void Read(); }
        public class Store<T>(IDbConnection connection) : IStore<T> {
          public void Read() => connection.Query<T>(typeof(T).Name + "_Read");
        }
        public static class Db { public static void Save<T>(this IDbConnection db, T item) => db.Execute($"{typeof(T).Name}_Save"); }
        public class Orders(IStore<Order> store) { public void Find() => store.Read(); }
        public class Users(IDbConnection db) { public void Add(User user) => db.Save(user); }`),
    );
    expect(edgesOf(graph, "executes")).toEqual([
      "Orders.Find -executes-> dbo.Order_Read",
      "Users.Add -executes-> dbo.User_Save",
    ]);
  });

  it("gives a few candidates, or a gap, for what stays open", async () => {
    const graph = await graphOf(
      dataLayer(`
        public class Tool(IDbConnection db) {
          public void Read(string entity) => db.Execute(entity + "_Read");
          public void Any(string name) => db.Execute(name);
          public void Gone() => db.Execute("EXEC dbo.Order_Drop @id");
        }`),
    );
    expect([...edgesOf(graph, "executes"), ...gapsOf(graph)]).toEqual([
      "Tool.Read -executes-> dbo.Order_Read (possible)",
      "Tool.Read -executes-> dbo.User_Read (possible)",
      "Tool.Any: {}: name_not_fixed",
      "Tool.Gone: dbo.Order_Drop: no_such_object",
    ]);
  });
});
