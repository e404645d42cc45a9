import { graphOf, type Files } from "../../../../support/estate.ts";
import { gapsOf, namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { WEB_PROJECT } from "../../../../support/servers.ts";

/** Each screen with the tables that it reaches, where every `fetch("/word")` has a route that reads the table `word`. */
export async function screensOf(files: Files) {
  const text = Object.values(files).join();
  const words = [...new Set([...text.matchAll(/fetch\("\/(\w+)"\)/g)].map(([, word]) => word))];
  const actions = words.map(
    (it) => `[HttpGet("/${it}")] public void Get_${it}() { db.Query("SELECT Id FROM [${it}]"); }`,
  );
  const graph = await graphOf({
    "api/api.csproj": WEB_PROJECT,
    "api/MainController.cs": `using Dapper;
      public class MainController(IDbConnection db) : ControllerBase { ${actions.join("\n")} }`,
    "db/tables.sql": words.map((word) => `CREATE TABLE dbo.[${word}] (Id INT)\nGO\n`).join(""),
    ...files,
  });
  const tablesOf = (screen: string) => reachedFrom(graph, screen, ["table"]).join(" ").replaceAll("dbo.", "");
  const screens = Object.fromEntries(namesOf(graph, "screen").map((screen) => [screen, tablesOf(screen)]));
  return { screens, gaps: gapsOf(graph), graph };
}
