// The far end of a chain, for tests that are about its near end.

export const WEB_PROJECT = '<Project Sdk="Microsoft.NET.Sdk.Web" />';

/** An ASP.NET project in a repository of its own that serves routes such as `GET /pets/{id}`. */
export function serverWith(repo: string, ...routes: string[]) {
  return { [`${repo}/${repo}.csproj`]: WEB_PROJECT, [`${repo}/MainController.cs`]: controllerWith(routes, () => "") };
}

function controllerWith(routes: string[], bodyOf: (index: number) => string) {
  const actions = routes.map((route, index) => {
    const [verb, path] = route.split(" ");
    return `[Http${verb[0]}${verb.slice(1).toLowerCase()}("${path}")] public void Action${index}(SqlConnection db) {${bodyOf(index)}}`;
  });
  return `public class MainController : ControllerBase {\n${actions.join("\n")}\n}`;
}

export function databaseWith(...procedures: string[]) {
  return { "db/procedures.sql": procedures.map((name) => `CREATE PROCEDURE dbo.${name} AS SELECT 1\nGO\n`).join("") };
}

/** A server and its database, where each route reads a table of its own: `GET /api/pets/{id}` reads `dbo.get_api_pets_id`. */
export function stackWith(...routes: string[]) {
  const tables = routes.map((route) => (route.toLowerCase().match(/\w+/g) ?? []).join("_"));
  return {
    "api/api.csproj": WEB_PROJECT,
    "api/MainController.cs": controllerWith(routes, (index) => `db.Query("SELECT 1 FROM ${tables[index]}");`),
    "db/tables.sql": tables.map((name) => `CREATE TABLE dbo.${name} (Id int)\nGO\n`).join(""),
  };
}
