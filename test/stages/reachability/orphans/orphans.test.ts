import { describe, expect, it } from "vitest";
import { graphOf } from "../../../support/estate.ts";
import { findingsOf, orphansOf } from "./orphans-of.ts";

const API = {
  "api/Api.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />',
  "api/Program.cs": `var builder = WebApplication.CreateBuilder(args);
    builder.Services.AddScoped<IClock, Clock>();
    builder.Services.AddHostedService<Sweeper>();`,
  "api/Code.cs": `public interface IClock { int Now(); }
    public class Clock : IClock { public int Now() => 1; public int Later() => 2; public override string ToString() => ""; }
    public class Sweeper(IClock clock) : BackgroundService {
      protected override Task ExecuteAsync(CancellationToken token) => Task.Run(Sweep);
      private void Sweep() => clock.Now();
      private void Forgotten() {}
    }
    public class Dead { public void A() => B(); void B() {} }
    public class Failure : Exception {}`,
};

describe("orphans in real code", () => {
  it("spares what DI, a callback or a library's base class uses", async () => {
    expect(await orphansOf(API)).toEqual([
      "Clock.Later exact",
      "Dead exact",
      "Failure exact",
      "Sweeper.Forgotten exact",
    ]);
  });

  it("doubts what a framework could find by its base type, and what that uses", async () => {
    const findings = await findingsOf({
      ...API,
      "api/Code.cs": "public class Mapping : Blueprint { public Mapping() { new Row(); } } public class Row {}",
    });
    expect(findings.map(({ confidence, message }) => `${confidence}: ${message}`)).toEqual(
      ["Mapping", "Row"].map(
        (name) =>
          `possible: No screen, route or entry point reaches the class ${name}. A framework could find Mapping by its base type Blueprint.`,
      ),
    );
  });

  it("doubts the methods of a decorated class, but not those of a plain one", async () => {
    const orphans = await orphansOf({
      "web/package.json": '{ "name": "web", "main": "main.ts" }',
      "web/main.ts": 'import { Panel, Plain } from "./parts"; console.log(new Panel(), new Plain());',
      "web/parts.ts": `import { customElement } from "lit/decorators.js";
        @customElement("x-panel") export class Panel { open() {} private unused() {} }
        export class Plain { open() {} }`,
    });
    expect(orphans).toEqual(["Panel.open possible", "Panel.unused exact", "Plain.open exact"]);
  });

  it("gives the same graph twice, and the same edges and findings after lines move", async () => {
    const moved = Object.fromEntries(Object.entries(API).map(([key, text]) => [key, text.replaceAll("\n", "\n\n")]));
    const graph = await graphOf(API);
    expect(await graphOf(API)).toEqual(graph);
    expect((await graphOf(moved)).edges).toEqual(graph.edges);
    expect(await findingsOf(moved)).toEqual(await findingsOf(API));
  });

  it("spares what only a registration, Razor markup, a callback or a serialiser uses", async () => {
    const orphans = await orphansOf({
      "api/Api.csproj": API["api/Api.csproj"],
      "api/Program.cs": `builder.Services.AddScoped<Registered>();
        System.Text.Json.JsonSerializer.Deserialize<Order>("").Lines.ForEach(Printer.Print);`,
      "api/Home.razor":
        '@page "/"\n<shop.Badge /><button @onclick="Save">@Money.Format(1)</button>\n@code { void Save() {} void Idle() {} }',
      "api/Badge.razor": "@namespace shop\n<b></b>",
      "api/Code.cs": `public class Registered {}
        public class Unregistered {}
        public static class Money { public static string Format(int n) => ""; }
        public static class Printer { public static void Print(Line line) {} }
        public class Line {}
        public class Order {
          public List<Line> Lines { get; set; }
          [JsonConverter(typeof(Dates))] public DateTime At { get; set; }
          public bool ShouldSerializeAt() => true;
          [OnDeserialized] void Done(StreamingContext context) {}
          public void Total() {}
        }
        public class Dates : JsonConverter<DateTime> { public override DateTime Read() => default; public void Spare() {} }`,
    });
    expect(orphans).toEqual(["Dates.Spare exact", "Home.Idle exact", "Order.Total exact", "Unregistered exact"]);
  });

  it("does not keep a class because it fits an interface, unless the code scans for such classes", async () => {
    const files = (scan: string) => ({
      "api/Api.csproj": API["api/Api.csproj"],
      "api/Program.cs": `IRule rule = new Used(); Runner.Run(rule); ${scan}`,
      "api/Code.cs": `public interface IRule { void Check(); }
        public static class Runner { public static void Run(IRule rule) => rule.Check(); }
        public class Used : IRule, IDisposable { public void Check() {} public void Dispose() {} public void Spare() {} }
        public class Unmade : IRule { public void Check() {} }
        public class Other {}`,
    });
    expect(await orphansOf(files("typeof(Exception).IsAssignableFrom(null);"))).toEqual([
      "Other exact",
      "Unmade exact",
      "Used.Spare exact",
    ]);
    expect(await orphansOf(files("typeof(IRule).Assembly.GetTypes();"))).toEqual(["Other exact", "Used.Spare exact"]);
  });

  it("keeps no more of an imported script than is used or runs as it loads", async () => {
    const orphans = await orphansOf({
      "web/package.json": '{ "private": true, "scripts": { "start": "node main.ts" } }',
      "web/main.ts": `import { used, forDead, idle, type Shape, type Unused } from "./lib";
        import * as icons from "./icons";
        console.log(used() as Shape, Object.keys(icons), () => import("./lazy"));
        function dead(it: Unused) { forDead(); }`,
      "web/icons.ts": "export const star = 1;",
      "web/lazy.ts": "const routes = [1]; export default routes; export const other = 1;",
      "web/lib.ts": `export type Shape = 1; export type Unused = 2;
        export function used() {} export function forDead() {} export function idle() {}
        function make(it: unknown) {} function later() {} function tick() {}
        export const thunk = make(() => later());
        const timer = setInterval(tick);`,
    });
    expect(orphans).toEqual(
      ["Unused", "dead", "forDead", "idle", "later", "other", "thunk"].map((it) => `${it} exact`),
    );
  });

  it("spares module plumbing, and calls on what a library returns", async () => {
    const orphans = await orphansOf({
      "api/Api.csproj": API["api/Api.csproj"],
      "api/Program.cs": "foreach (var entry in new DbContext().ChangeTracker.Entries()) entry.IsDirty();",
      "api/Code.cs": `static class Entries {
        public static bool IsDirty(this EntityEntry entry) => true; public static bool IsNew(this EntityEntry entry) => true; }`,
      "web/package.json": '{ "private": true }',
      "web/main.ts": `import { container } from "locator"; import { a } from "./parts";
        declare global { interface Window { shop: number } }
        declare module "express" { interface Request { user: string } }
        class Seeds { run() {} undo() {} }
        container.get(Seeds).run(a);`,
      "web/parts.js": "function a() {} function b() {} module.exports = { a, b };",
    });
    expect(orphans).toEqual(["Entries.IsNew exact", "Seeds.undo exact", "b exact"]);
  });

  it("gives database objects their own rules, and names wholly dynamic SQL as a slight doubt", async () => {
    const files = {
      "api/Api.csproj": API["api/Api.csproj"],
      "api/Program.cs": 'new SqlConnection("").Execute("dbo.Tidy", commandType: CommandType.StoredProcedure);',
      "db/a.sql": `CREATE PROC dbo.Tidy @sql nvarchar(max) AS EXEC(@sql)
GO
CREATE PROC dbo.Old AS RETURN
GO
CREATE PROC dbo.Job AS RETURN
GO
CREATE TABLE dbo.Spare (Id int)
GO
CREATE TABLE dbo.AspNetUsers (Id int)`,
    };
    const summary = async (config = {}) =>
      (await findingsOf(files, config)).map(({ rule, name, confidence }) => `${rule} ${name} ${confidence}`);
    expect(await summary()).toEqual([
      "unused_procedure dbo.Job inferred",
      "unused_procedure dbo.Old inferred",
      "unused_table dbo.Spare inferred",
    ]);
    expect((await findingsOf(files))[0]?.message).toContain("dbo.Tidy runs SQL that is wholly dynamic");
    expect(await summary({ edges: [{ from: "dbo.Tidy", to: "dbo.Job" }] })).toEqual([
      "unused_procedure dbo.Old exact",
      "unused_table dbo.Spare exact",
    ]);
  });

  it("claims nothing for certain in an estate without entry points", async () => {
    expect(await orphansOf({ "db/a.sql": "CREATE PROC dbo.P AS RETURN" })).toEqual(["dbo.P possible"]);
  });
});
