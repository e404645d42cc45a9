import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { edgesOf, namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { databaseWith, WEB_PROJECT } from "../../../../support/servers.ts";

it("joins SignalR's clients to the method of their own hub", async () => {
  const graph = await graphOf({
    ...databaseWith("Chat_Add"),
    "api/api.csproj": WEB_PROJECT,
    "api/Program.cs": `
      app.MapHub<ChatHub>("/hubs/chat");
      app.MapHub<NewsHub>("/hubs/news");
      public class ChatHub : Hub { SqlConnection db; public void Say() => db.Execute("Chat_Add"); }
      public class NewsHub : Hub { public void Say() {} [HubMethodName("follow")] public void Subscribe() {} }
      class Client { void Run(HubConnection hub, Mailer mailer) { hub.InvokeAsync("Follow"); mailer.SendAsync("Say"); } }`,
    "web/chat.ts": `
      import { HubConnectionBuilder } from "@microsoft/signalr";
      const hub = new HubConnectionBuilder().withUrl("/hubs/chat").build();
      export function say() { hub.invoke("Say"); }`,
  });
  expect(reachedFrom(graph, "say")).toEqual(["GET /hubs/chat", "INVOKE /hubs/chat/Say", "dbo.Chat_Add"]);
  expect(reachedFrom(graph, "Client.Run")).toEqual(["INVOKE /hubs/news/follow"]);
});

it("joins a gRPC client to its service by the names in the proto file", async () => {
  const graph = await graphOf({
    ...databaseWith("Pet_Read"),
    "api/api.csproj": WEB_PROJECT,
    "api/pets.proto": `package shop; service Pets { rpc Find (A) returns (B); /* rpc Gone (A) returns (B); */ }`,
    "api/PetService.cs": `
      public class PetService : Pets.PetsBase {
        SqlConnection db;
        public override Task<B> Find(A request, ServerCallContext context) => db.Query("Pet_Read");
        public void Gone(A request, ServerCallContext context) {}
      }`,
    "ui/ui.csproj": WEB_PROJECT,
    "ui/Page.cs": `class Page { void Load(Pets.PetsClient pets) => pets.FindAsync(null); void Decoy(Cache cache) => cache.FindAsync(1); }`,
  });
  expect(namesOf(graph, "route")).toEqual(["POST /shop.Pets/Find"]);
  expect(edgesOf(graph, "requests")).toEqual(["Page.Load -requests-> POST /shop.Pets/Find"]);
  expect(reachedFrom(graph, "Page.Load", ["procedure"])).toEqual(["dbo.Pet_Read"]);
});
