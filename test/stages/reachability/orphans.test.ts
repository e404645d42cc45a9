import { describe, expect, it } from "vitest";
import { reachability } from "../../../pipeline/stages/reachability/reachability.ts";
import { bind, type Files, graphOf } from "../../support/estate.ts";

async function findingsOf(files: Files) {
  const graph = await graphOf(files);
  const findings = reachability(graph, await bind(files));
  return findings.map(({ symbol, line: _line, ...finding }) => ({ name: graph.symbols[symbol]!.name, ...finding }));
}

const orphansOf = async (files: Files) =>
  (await findingsOf(files)).map(({ name, confidence }) => `${name} ${confidence}`).toSorted();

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
      "api/Code.cs": "public class Mapping : Profile { public Mapping() { new Row(); } } public class Row {}",
    });
    expect(findings.map(({ confidence, message }) => `${confidence}: ${message}`)).toEqual(
      ["Mapping", "Row"].map(
        (name) =>
          `possible: No screen, route or entry point reaches the class ${name}. A framework could find Mapping by its base type Profile.`,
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

  it("gives the same findings after lines move", async () => {
    expect(await findingsOf({ ...API, "api/Code.cs": `\n\n${API["api/Code.cs"]}` })).toEqual(await findingsOf(API));
  });

  it("claims nothing for certain in an estate without entry points", async () => {
    expect(await orphansOf({ "db/a.sql": "CREATE PROC dbo.P AS RETURN" })).toEqual(["dbo.P possible"]);
  });
});
