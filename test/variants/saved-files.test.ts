import { expect, test } from "vitest";
import { BASELINE_FILE } from "../../schemas/baseline.ts";
import type { Files } from "../support/estate.ts";
import { folderOf } from "../support/folders.ts";
import { edgesOf, namesOf } from "../support/graph-text.ts";
import { mapFiles, SAVE_AS } from "../support/save-as.ts";
import { tablesOfFolder } from "../support/tables-of-folder.ts";

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Each path that a file names stands between « and », and each decides something in the graph. */
const ESTATE = {
  "throughline.json": json({
    repos: ["«./café shop»"],
    exclude: ["«web/dépôt/**»"],
    imports: [
      { kind: "openapi", path: "«spécs/pay api.yaml»" },
      { kind: "graphify", path: "«spécs»/*.json" },
    ],
  }),
  [BASELINE_FILE]: json({ version: 1, accepted: [], dismissed: [] }),
  "café shop/.gitignore": "# local\nbrouillé/\n",
  "café shop/brouillé/draft.ts": "export function ignored() {}\n",
  "café shop/.github/CODEOWNERS": "/Café\\ Api/ @shop/kitchen\n",
  "café shop/docs/specs/entrée.md": "---\nid: menu\nkind: spec\napplies_to: [web/**]\n---\n# Entrées at 5 €\n",
  "café shop/Directory.Build.props": '<Project>\n<Import Project="«Règles/Common.props»" />\n</Project>\n',
  "café shop/Règles/Common.props":
    "<Project><PropertyGroup>\n<DefineConstants>MENU</DefineConstants>\n</PropertyGroup></Project>\n",
  "café shop/Café Api/Api.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web">
  <ItemGroup>
    <ProjectReference Include="«../Données (v2)/Data.csproj»" />
    <Compile Remove="«Périmé/**»" />
    <Compile Include="«../Partagé/Prices.cs»" />
  </ItemGroup>
</Project>\n`,
  "café shop/Café Api/Périmé/Old.cs": "class Removed {}\n",
  "café shop/Partagé/Prices.cs": "public class Prices { public static void Round() {} }\n",
  "café shop/Café Api/Menu.cs": `public class MenuController : ControllerBase {
#if MENU
  [HttpGet("menu")] public void Get() { Prices.Round(); new Store().Read(null); }
#endif
}\n`,
  "café shop/Café Api/Pages/Carte.razor": '@page "/carte"\n<p>5 €</p>\n@code {\n  void Show() { Prices.Round(); }\n}\n',
  "café shop/Données (v2)/Data.csproj": '<Project Sdk="Microsoft.NET.Sdk" />\n',
  "café shop/Données (v2)/Store.cs":
    'public class Store {\n  public void Read(SqlConnection db) { db.Query("EXEC dbo.Entrée_Read"); }\n}\n',
  "café shop/db/Menu.sqlproj":
    '<Project><ItemGroup>\n<Build Include="«Procédures/Read.sql»" />\n</ItemGroup></Project>\n',
  "café shop/db/Procédures/Read.sql": "CREATE PROCEDURE dbo.Entrée_Read AS\n-- all\nSELECT 1\nGO\n",
  "café shop/web/package.json": json({ name: "web", files: ["src"], main: "src/main.ts" }),
  "café shop/web/tsconfig.json": json({ extends: "«./config/tsconfig.base.json»" }),
  "café shop/web/config/tsconfig.base.json": json({
    compilerOptions: { baseUrl: "«../src»", paths: { "@menu/*": ["«entrées/*»"] } },
  }),
  "café shop/web/dépôt/copy.ts": "export function excluded() {}\n",
  "café shop/web/src/entrées/load.ts": 'export function load() {\n  fetch("/menu");\n}\n',
  "café shop/web/src/main.ts": 'import { load } from "@menu/load";\nexport function main() {\n  load();\n}\n',
  "café shop/spécs/pay api.yaml": "openapi: 3.0.0\ninfo:\n  title: Pay\npaths:\n  /pay:\n    $ref: ./opérations.yaml\n",
  "café shop/spécs/opérations.yaml": "post:\n  operationId: pay\n",
  "café shop/tools/till.py": "def ring():\n    pass\n",
  "café shop/spécs/graph.json": json({
    nodes: [{ id: "ring", label: "ring()", source_file: "tools/till.py", source_location: "L1" }],
    links: [],
  }),
};

const withPaths = (write: (path: string, key: string) => string) =>
  mapFiles(ESTATE, (text, key) => text.replace(/«(.*?)»/g, (_, path: string) => write(path, key)));
const PLAIN = withPaths((path) => path);
const read = (files: Files) => tablesOfFolder(folderOf(files));

let known: ReturnType<typeof read> | undefined;
const plain = () => (known ??= read(PLAIN));

test("the plain files give every link", async () => {
  const { graph, diagnostics, documents } = await plain();
  expect(edgesOf(graph, "calls", "requests", "executes")).toEqual([
    "Carte.Show -calls-> Prices.Round",
    "MenuController.Get -calls-> Prices.Round",
    "MenuController.Get -calls-> Store.Read",
    "Store.Read -executes-> dbo.Entrée_Read",
    "load -requests-> GET /menu",
    "main -calls-> load",
  ]);
  expect(namesOf(graph, "function", "route")).toEqual(["GET /menu", "POST /pay", "load", "main", "ring"]);
  expect(diagnostics.map(({ file, code }) => `${file} ${code}`)).toEqual([
    "café shop/Café Api/Périmé/Old.cs not_compiled",
  ]);
  expect(documents?.map(({ title }) => title)).toEqual(["Entrées at 5 €"]);
});

test.each(Object.entries(SAVE_AS))("every file saved as %s", async (_, save) => {
  expect(await read(mapFiles(PLAIN, save))).toEqual(await plain());
});

test("accents decomposed in the names on disk", async () => {
  // The repository's own folder is a path that the user's system resolves.
  const decomposed = (key: string) => key.replace(/\/.*/, (path) => path.normalize("NFD"));
  const files = Object.fromEntries(Object.entries(PLAIN).map(([key, text]) => [decomposed(key), text]));
  expect(await read(files)).toEqual(await plain());
});

test.each([
  ["decomposed accents", (path) => (path.endsWith("shop") ? path : path.normalize("NFD"))],
  ["backslashes", (path, key) => path.replaceAll("/", key.endsWith(".json") ? "\\\\" : "\\")],
  ["capitals", (path, key) => (key === "throughline.json" ? path : path.toUpperCase())],
  [
    "MSBuild's escapes",
    (path, key) => (key.endsWith("proj") ? path.replace(/[ ()]/g, (it) => `%${it.charCodeAt(0).toString(16)}`) : path),
  ],
])("paths written with %s", async (_, write) => {
  expect(await read(withPaths(write))).toEqual(await plain());
});

test("comments and trailing commas in every JSON file", async () => {
  const loose = (text: string) => `// Kept by hand.\n${text.replace(/(?<=[^[{])\n(?= *[\]}])/g, ", /* last */\n")}`;
  const files = mapFiles(PLAIN, (text, key) => (key.endsWith(".json") ? loose(text) : text));
  expect(await read(files)).toEqual(await plain());
});
