import { expect, test } from "vitest";
import type { Graph } from "../../schemas/tables.ts";
import { Relation } from "../../schemas/vocabulary.ts";
import { graphOf } from "../support/estate.ts";
import { findingsOf, WEB_PROJECT } from "../support/findings-of.ts";
import { edgesOf, namesOf, reachedFrom } from "../support/graph-text.ts";

const LIBRARY = '<Project Sdk="Microsoft.NET.Sdk" />';

const idsOf = (graph: Graph, ...kinds: string[]) =>
  graph.symbols.flatMap(({ id, kind }) => (kinds.includes(kind) ? [id] : [])).toSorted();

/** `caller -> the id of what it runs`, with the confidence unless it is exact. */
const targetsOf = ({ edges, symbols }: Graph, wanted: string) =>
  edges
    .filter(({ relation }) => relation === wanted)
    .map(({ source, target, confidence }) =>
      `${symbols[source].name} -> ${symbols[target].id} (${confidence})`.replace(" (exact)", ""),
    )
    .toSorted();

test("alias behind references", async () => {
  const graph = await graphOf({
    "web/tsconfig.json": '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    "web/tsconfig.app.json": '{ "compilerOptions": { "paths": { "@pets/*": ["./gone/*", "./lib/pets/*"] } } }',
    "web/lib/pets/feed.ts": "export function feed() {}",
    "web/lib/feed.ts": "export function feed() {}",
    "web/main.ts": 'import { feed } from "@pets/feed";\nexport function main() { feed(); }',
  });
  expect(targetsOf(graph, "calls")).toEqual(["main -> ts web lib/pets/feed.ts/feed()."]);
});

test("barrels", async () => {
  const graph = await graphOf({
    "web/package.json": '{ "workspaces": ["app", "kit"] }',
    "web/kit/package.json": '{ "name": "@pets/kit", "exports": { "./dates": "./src/when.ts" } }',
    "web/kit/src/when.ts": "export function today() {}",
    "web/app/package.json": '{ "name": "app", "dependencies": { "@pets/kit": "workspace:*" } }',
    "web/app/first.ts": "export function a() {}\nexport function b() {}",
    "web/app/second.ts": "export default function usual() {}",
    "web/app/index.ts": 'export { a as b } from "./first";\nexport { default } from "./second";',
    "web/app/main.ts": `import chosen, { b } from "./";
      import { today } from "@pets/kit/dates";
      export function main() { b(); chosen(); today(); }`,
  });
  expect(targetsOf(graph, "calls")).toEqual([
    "main -> ts web app/first.ts/a().",
    "main -> ts web app/second.ts/usual().",
    "main -> ts web kit/src/when.ts/today().",
  ]);
});

test("namesakes", async () => {
  const graph = await graphOf({
    "web/notify.ts": `import type { Transport } from "mail-library";
      export class Notifier {
        constructor(private mailer: Transport) {}
        send() { this.mailer.send(); }
      }
      export function apply(format: () => void) { format(); }`,
    "web/format.ts": "export function format() {}\nexport function print() { format(); }",
    "api/Api.csproj": LIBRARY,
    "api/Jobs.cs": `using System.Threading.Tasks;
      public class Job { public string Task { get; set; } }
      public class Runner { public Task Run() { return Task.Delay(1); } }`,
  });
  expect(edgesOf(graph, ...Relation.options)).toEqual([
    "Notifier.send -references-> Notifier.mailer",
    "print -calls-> format",
  ]);
});

test("interfaces", async () => {
  const graph = await graphOf({
    "api/Api.csproj": LIBRARY,
    "api/Pets.cs": `public interface IStore { void Save(); }
      public class SqlStore : IStore { public void Save() {} }
      public class Diary { public void Save() {} }
      public class Classic {
        private readonly IStore store;
        public Classic(IStore store) { this.store = store; }
        public void Add() { store.Save(); }
      }
      public class Primary(IStore store) { public void Add() { store.Save(); } }`,
  });
  for (const caller of ["Classic.Add", "Primary.Add"])
    expect(reachedFrom(graph, caller, ["method"])).toEqual(["IStore.Save", "SqlStore.Save"]);
});

test("nested namesakes", async () => {
  const features = Array.from({ length: 12 }, (_, index) => `Feature${index}`);
  const graph = await graphOf({
    "api/Api.csproj":
      '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><PackageReference Include="MediatR" /></ItemGroup></Project>',
    ...Object.fromEntries(
      features.map((name) => [
        `api/${name}.cs`,
        `using MediatR;
        public static class ${name} {
          public record Command : IRequest<int>;
          public class Handler : IRequestHandler<Command, int> {
            public Task<int> Handle(Command request, CancellationToken token) => null;
          }
        }
        public class Uses${name}(IMediator mediator) { public void Run() { mediator.Send(new ${name}.Command()); } }`,
      ]),
    ),
  });
  expect(features.map((name) => reachedFrom(graph, `Uses${name}.Run`, ["method"]))).toEqual(
    features.map((name) => [`${name}.Handler.Handle`]),
  );
});

test("partial classes", async () => {
  const part = "namespace Shop; public partial class Cart {}";
  const graph = await graphOf({
    "shop/A/A.csproj": LIBRARY,
    "shop/A/Cart.cs": part,
    "shop/A/Cart.More.cs": `${part} // continued`,
    "shop/B/B.csproj": LIBRARY,
    "shop/B/Cart.cs": part,
  });
  expect(idsOf(graph, "class")).toEqual(["cs shop/A Shop/Cart#", "cs shop/B Shop/Cart#"]);
});

test("same file name", async () => {
  const projects = ["one/Api/Api", "one/Jobs/Jobs", "two/Api/Api"];
  const graph = await graphOf(
    Object.fromEntries(
      projects.flatMap((project) => [
        [`${project}.csproj`, LIBRARY],
        [project.replace(/\w+$/, "Program.cs"), "class Program { static void Main() {} }"],
      ]),
    ),
  );
  expect(idsOf(graph, "method")).toEqual(["one/Api", "one/Jobs", "two/Api"].map((it) => `cs ${it} Program#Main().`));
  expect(new Set(idsOf(graph, "file")).size).toBe(3);
});

test("same procedure, two databases", async () => {
  const database = (name) => ({
    [`db/${name}/${name}.sqlproj`]: '<Project Sdk="Microsoft.Build.Sql" />',
    [`db/${name}/Read.sql`]: "CREATE PROCEDURE dbo.User_Read AS SELECT 1",
    [`db/${name}/Use.sql`]: `CREATE PROCEDURE dbo.${name}_Use AS EXEC dbo.User_Read`,
  });
  const graph = await graphOf({
    ...database("sales"),
    ...database("staff"),
    "api/Api.csproj": LIBRARY,
    "api/Users.cs": 'class Users { void Read(SqlConnection db) { db.Query("EXEC dbo.User_Read"); } }',
  });
  expect(targetsOf(graph, "executes")).toEqual([
    "Users.Read -> sql sales dbo/User_Read(). (possible)",
    "Users.Read -> sql staff dbo/User_Read(). (possible)",
    "dbo.sales_Use -> sql sales dbo/User_Read().",
    "dbo.staff_Use -> sql staff dbo/User_Read().",
  ]);
});

test("two relations", async () => {
  const graph = await graphOf({
    "api/Pets.cs": "class B {}\nclass A : B { B Make() => new B(); }",
    "web/pets.ts": "export class D {}\nexport class C extends D { static make() { return new D(); } }",
  });
  expect(edgesOf(graph, "inherits", "constructs")).toEqual([
    "A -inherits-> B",
    "A.Make -constructs-> B",
    "C -inherits-> D",
    "C.make -constructs-> D",
  ]);
});

test("false dead code", async () => {
  const { lines } = await findingsOf("orphan", {
    ...WEB_PROJECT,
    "api/Program.cs": `var builder = WebApplication.CreateBuilder(args);
      builder.Services.AddScoped<Registered>();
      var names = args.Select(Names.Tidy).ToList();
      System.Text.Json.JsonSerializer.Deserialize<Order>(args[0]);
      builder.Build().Run();`,
    "api/Parts.cs": `public class Registered {}
      public static class Names {
        public static string Tidy(string name) => name;
        public static string Shout(string name) => name;
        public static string Forgotten(string name) => name;
      }
      public class Order { public Order() {} public Line[] Lines { get; set; } }
      public class Line { public int Count { get; set; } }`,
    "api/Pages/Home.razor": '@page "/"\n<Badge /><p>@Names.Shout("a")</p>',
    "api/Pages/Badge.razor": "<b>new</b>",
  });
  expect(lines).toEqual([expect.stringContaining("Names.Forgotten")]);
});

test("bracketed SQL", async () => {
  const graph = await graphOf({
    "db/schema.sql": `CREATE TABLE [dbo].[Owner] ([Id] int PRIMARY KEY)
GO
CREATE TABLE [dbo].[Pet] ([OwnerId] int, CONSTRAINT [FK_Pet] FOREIGN KEY ([OwnerId]) REFERENCES [dbo].[Owner] ([Id]))
GO
CREATE OR ALTER PROC [dbo].[Pet Read] AS SELECT 1 FROM [dbo].[Pet]`,
  });
  expect(namesOf(graph, "procedure")).toEqual(["dbo.Pet Read"]);
  expect(edgesOf(graph, "foreign_key", "reads")).toEqual([
    "dbo.Pet -foreign_key-> dbo.Owner",
    "dbo.Pet Read -reads-> dbo.Pet",
  ]);
});
