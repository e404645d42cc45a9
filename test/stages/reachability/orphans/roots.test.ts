import { describe, expect, it } from "vitest";
import { findingsOf, orphansOf } from "./orphans-of.ts";

const exact = (...names: string[]) => names.map((name) => `${name} exact`);
const project = (inner = "") => `<Project Sdk="Microsoft.NET.Sdk">${inner}</Project>`;
const APP = { "app/App.csproj": project(), "app/Program.cs": "Console.WriteLine();" };

describe(".NET roots", () => {
  it("follows XAML to its handlers, converters and view models", async () => {
    const orphans = await orphansOf({
      "app/App.csproj": project(),
      "app/App.xaml": '<Application x:Class="Ui.App" StartupUri="ShellView.xaml" />',
      "app/App.xaml.cs": "partial class App { protected override void OnExit() {} }",
      "app/Colours.xaml": "<ResourceDictionary><local:Tint /></ResourceDictionary>",
      "app/ShellView.xaml": `<Window x:Class="Ui.ShellView" Loaded="OnLoaded" Title="{local:Translate Hi}">
        <Button x:Name="Save" /><!-- <local:Retired /> --></Window>`,
      "app/ShellView.xaml.cs": "partial class ShellView { void OnLoaded() {} void OnNothing() {} }",
      "app/OldView.xaml": '<Window x:Class="Ui.OldView"><local:OldPart /></Window>',
      "app/OldView.xaml.cs": "partial class OldView {}",
      "app/Code.cs": `class Tint {} class TranslateExtension {} class Retired {} class OldPart {}
        partial class ShellViewModel {
          public Task SaveAsync() => null; public void Discard() {}
          [RelayCommand] void Refresh() {} partial void OnNameChanged(string value) {}
        }`,
    });
    expect(orphans).toEqual(exact("OldPart", "OldView", "Retired", "ShellView.OnNothing", "ShellViewModel.Discard"));
  });

  it("opens Web Forms pages", async () => {
    const orphans = await orphansOf({
      "app/App.csproj": project(),
      "app/Home.aspx": '<%@ Page Inherits="Site.Home" %><asp:Button OnClick="Go" />',
      "app/Home.aspx.cs":
        "partial class Home : Page { protected void Page_Load() {} protected void Go() {} protected void Gone() {} }",
    });
    expect(orphans).toEqual(exact("Home.Gone"));
  });

  it("knows what is found by a scan, by its message, or in another build", async () => {
    const orphans = await orphansOf({
      ...APP,
      "app/Program.cs": `app.UseMiddleware<Timing>(); options.Filters.Add<Audit>(); new Ping();
#if NEVER
        new Fallback();
#endif`,
      "app/Code.cs": `public partial class Program {}
        class Timing { public Task InvokeAsync(HttpContext context) => null; }
        class Audit : IActionFilter { public void OnActionExecuting() {} private void Spare() {} void IActionFilter.OnActionExecuted() {} }
        class Maps : Profile {} class Bold : TagHelper {} [Activity] class Start {} class Fallback {}
        class First : Migration { protected override void Up(MigrationBuilder b) {} }
        class Ping {} class PingHandler : IRequestHandler<Ping> {}
        class Pong {} class PongHandler : IRequestHandler<Pong> {}`,
    });
    expect(orphans).toEqual(["Audit.Spare exact", "Pong possible", "PongHandler possible"]);
  });

  it("follows Blazor into the script functions that it calls", async () => {
    const orphans = await orphansOf({
      ...APP,
      "app/Chat.razor": `@page "/"
@inject IJSRuntime JS
@code { protected override async Task OnInitializedAsync() { await JS.InvokeVoidAsync("scroll"); } }`,
      "app/Chat.razor.js": "export function scroll() {} export function spare() {}",
    });
    expect(orphans).toEqual(exact("spare"));
  });
});

describe("script roots", () => {
  it("knows stories, tools' files, and the scripts that they and pages name", async () => {
    const orphans = await orphansOf({
      "web/package.json": '{ "private": true, "dependencies": { "zlib": "1" } }',
      "web/tsconfig.json":
        '{ "compilerOptions": { "paths": { "zlib": ["./src/no-zip"], "@all": ["./src/ui/index.ts"] } } }',
      "web/src/no-zip.ts": "export function zip() {}",
      "web/webpack.config.js": 'module.exports = { resolve: { alias: { dns: "./src/shim" } } };',
      "web/angular.json": '{ "fileReplacements": [{ "with": "src/prod.ts" }] }',
      "web/index.html":
        '<script src="/legacy.js"></script><a onclick="greet()"></a><script type="module" src="/src/main.ts"></script>',
      "web/public/legacy.js": "function greet() {} function mute() {}",
      "web/src/main.ts": 'new Worker(new URL("./worker.ts", import.meta.url)); import.meta.glob("./locales/*.ts");',
      "web/tailwind.config.js": 'module.exports = { content: ["./src/ui/**/*.ts"] };',
      "web/src/ui/index.ts": "export const unlisted = 1;",
      "web/src/worker.ts": "export function work() {}",
      "web/src/locales/en.ts": "export const words = {};",
      "web/src/shim.ts": "export function lookup() {}",
      "web/src/prod.ts": "export const environment = {};",
      "web/src/app.config.ts": "export const settings = {};",
      "web/src/button.stories.ts": "const base = {}; const draft = {}; export const Primary = { ...base };",
      "web/migrations/1-first.js": "exports.up = () => {}; exports.sideways = () => {};",
    });
    expect(orphans).toEqual(exact("draft", "mute", "settings", "sideways", "unlisted"));
  });

  it("reports an Angular component's method that its template does not name", async () => {
    const orphans = await orphansOf({
      "web/package.json": '{ "private": true }',
      "web/main.ts": `import { Component } from "@angular/core";
        import type { OnInit } from "@angular/core";
        import { bootstrapApplication } from "@angular/platform-browser";
        @Component({ template: '<a (click)="open()"></a>' })
        class Shell implements OnInit { ngOnInit() {} open() {} close() {} }
        bootstrapApplication(Shell);`,
    });
    expect(orphans).toEqual(exact("Shell.close"));
  });
});

describe("libraries", () => {
  const dotnet = (properties: string) => ({
    "app/App.csproj": project('<ItemGroup><ProjectReference Include="../lib/Lib.csproj" /></ItemGroup>'),
    "app/Program.cs": "new Api();",
    "lib/Lib.csproj": project(`<PropertyGroup>${properties}</PropertyGroup>`),
    "lib/Api.cs":
      "public class Api { public void Offer() {} internal void Inner() {} } class Hidden { public void A() {} }",
  });
  const script = (fields: string) => ({
    "web/package.json": '{ "private": true, "dependencies": { "kit": "*" } }',
    "web/main.ts": 'import { used } from "kit"; used();',
    "kit/package.json": `{ "name": "kit", "main": "index.ts"${fields} }`,
    "kit/index.ts": 'export { used, open } from "./parts";',
    "kit/parts.ts": `export function used() {} export function inner() {}
      export function open(): Door { return new Door(); } class Door { shut() {} }`,
  });

  it("roots the surface of a NuGet package, but not of a project that only the estate uses", async () => {
    expect(await orphansOf(dotnet(""))).toEqual(exact("Api.Inner", "Api.Offer", "Hidden"));
    expect(await orphansOf(dotnet("<PackageId>Lib</PackageId>"))).toEqual(exact("Api.Inner", "Hidden"));
    expect(await orphansOf(dotnet(""), { libraries: ["lib"] })).toEqual(exact("Api.Inner", "Hidden"));
  });

  it("does the same for an npm package, with the types that its exports return", async () => {
    expect(await orphansOf(script(""))).toEqual(exact("Door", "inner", "open"));
    expect(await orphansOf(script(', "files": ["dist"]'))).toEqual(exact("inner"));
  });

  it("doubts a project that nothing uses, and says what to configure", async () => {
    const findings = await findingsOf({ ...APP, "lib/Lib.csproj": project(), "lib/Api.cs": "public class Api {}" });
    expect(findings).toMatchObject([{ confidence: "possible", message: expect.stringContaining('"libraries"') }]);
  });
});

describe("configured roots", () => {
  const files = {
    ...APP,
    "app/Plugins/Fax.cs": "public class Fax { public void Send() {} void Spare() {} }",
    "app/Code.cs":
      "public class NightJob { public void Run() {} } public class Tool { public void A() {} public void B() {} }",
  };

  it("takes names, patterns and folders", async () => {
    const orphans = await orphansOf(files, { roots: ["app/Plugins", "*Job", "Tool.A"] });
    expect(orphans).toEqual(exact("Fax.Spare", "Tool.B"));
  });

  it("refuses an entry that names nothing", async () => {
    await expect(orphansOf(files, { roots: ["Nope"] })).rejects.toThrow('"Nope" names no symbol');
    await expect(orphansOf(files, { libraries: ["nope"] })).rejects.toThrow('"nope" names no project');
  });
});
